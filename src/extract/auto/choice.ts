import { around, share, type Column } from './columns';
import { isCutShort } from './fitness';

/** A field as it is written in a schema. */
export interface Field {
	name: string;
	selector?: string;
	type: string;
	attribute?: string;
	pattern?: string;
}

/** Measures how many of a column's cells are in or around the cells of this one. */
export function overlapWith(taken: Column | undefined): (column: Column) => number {
	const cells = new Set<unknown>(taken?.cells);
	const outer = new Set<unknown>();
	for (const cell of taken?.cells ?? []) {
		for (let up = cell.parent; up && !outer.has(up); up = up.parent) outer.add(up);
	}
	return (column) =>
		share(column, (cell) => outer.has(cell) || around(cell, (up) => cells.has(up), 8));
}

/** The same for text: cards repeat theirs for small screens, tooltips and screen readers. */
export function repetitionOf({ texts }: Column): (column: Column) => number {
	const telling = [...new Set(texts)].filter((text) => /\p{L}{3}/u.test(text));
	const repeats = (text: string, known: string): boolean =>
		text.length < known.length * 2 + 20 && text.startsWith(known);
	return (column) => share(column, (_, text) => telling.some((known) => repeats(text, known)));
}

/** A better way to read texts that are cut short, or that all start with one label. */
function tidied(column: Column): Partial<Field> {
	if (share(column, isCutShort) > 0 && share(column, ({ attribs }) => attribs.title) === 1) {
		return { type: 'attribute', attribute: 'title' };
	}
	const label = /^(\p{L}[\p{L} ]{1,20}:(?!\/\/)|[Bb]y )/u.exec(column.texts[0])?.[0];
	const isShared = label && column.texts.every((text) => text.startsWith(label));
	return isShared ? { type: 'regex', pattern: `^(?:${label})?\\s*(.*)` } : {};
}

/** The fields of one list, chosen so that no text is in two of them. */
export class FieldChoice {
	readonly fields: Field[] = [];
	private readonly taken: Array<(column: Column) => number> = [];

	constructor(readonly columns: Column[]) {}

	isFree(column: Column): boolean {
		return this.taken.every((overlap) => overlap(column) < 0.5);
	}

	has(name: string): boolean {
		return this.fields.some((field) => field.name === name);
	}

	add(name: string, type: string, column: Column | undefined): void {
		if (!column) return;
		const { selector } = column;
		this.fields.push({
			name,
			...(selector && { selector }),
			type,
			...(type === 'text' && tidied(column)),
		});
		if (type !== 'url') this.take(column);
	}

	/** Keeps a column's text out of the fields that are chosen later. */
	take(column: Column): void {
		this.taken.push(overlapWith(column), repetitionOf(column));
	}

	best(fitness: (column: Column) => number): Column | undefined {
		let best: { column?: Column; score: number } = { score: 0.25 };
		for (const column of this.columns) {
			const score =
				column.coverage * fitness(column) * (column.selector.startsWith(':') ? 0.85 : 1);
			// A more brittle selector has to be clearly better.
			if (score > best.score * 1.03) best = { column, score };
		}
		return best.column;
	}

	bestFree(fitness: (column: Column) => number): Column | undefined {
		return this.best((column) => (this.isFree(column) ? fitness(column) : 0));
	}
}
