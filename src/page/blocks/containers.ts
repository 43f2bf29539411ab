import type { Element } from 'domhandler';
import { textOf } from '../text';
import { byTraits } from '../display/traits';
import { firstElement, isElement } from '../tree';
import { CODE, SUPERSCRIPT, type Run } from './runs';

/** Deeper levels are written at this one, since renderers give up on deep nesting. */
const MAX_NESTING = 9;

/** A list item, quote or footnote: something whose blocks Markdown indents or prefixes. */
export class Container {
	/** Itself and the containers around it, outermost first. */
	readonly path: readonly Container[];
	/** The elements of `path`. */
	readonly elements: readonly Element[];
	/** Null unless it is an item of a task list. */
	checked: boolean | null = null;

	constructor(
		readonly kind: 'item' | 'quote' | 'note',
		readonly element: Element,
		around: Container | null,
		/** An item's number, or a footnote's label. Null for a bullet. */
		readonly label: string | null = null,
		/** The same for all items of one list. */
		readonly list: object | null = null,
	) {
		this.path = (around?.path ?? []).toSpliced(MAX_NESTING - 1, 1, this);
		this.elements = (around?.elements ?? []).toSpliced(MAX_NESTING - 1, 1, element);
	}
}

/** Numbers and nests the items of one list, also where an editor has written the levels flat. */
export class List {
	/** The latest item of each level. */
	private readonly latest: Container[] = [];
	private readonly numbers: number[];
	private readonly step: number;
	private firstLevel: number | undefined;

	constructor(
		private readonly element: Element | null,
		private readonly around: Container | null,
	) {
		const reversed = element?.attribs.reversed !== undefined;
		const count = reversed ? element!.children.filter(isItem).length : 1;
		this.step = reversed ? -1 : 1;
		this.numbers = [integer(element?.attribs.start) ?? count];
	}

	get lastItem(): Container | null {
		return this.latest.at(-1) ?? null;
	}

	open(item: Element): Container {
		const { attribs } = item;
		this.firstLevel ??= statedLevel(item);
		const level = Math.min(
			flatLevel(item) || Math.max(0, statedLevel(item) - this.firstLevel),
			this.latest.length,
		);
		const written = item.name === 'li' ? null : wordMarker(item);
		const bullet = attribs['data-list'] !== undefined && attribs['data-list'] !== 'ordered';
		const ordered =
			written === null ? this.element?.name === 'ol' && !bullet : /\w[.)]/.test(written);
		const number = integer(written ?? attribs.value) ?? this.numbers[level] ?? 1;
		// A new item ends the levels below its own.
		if (this.latest.length > level + 1) this.numbers.length = this.latest.length = level + 1;
		this.numbers[level] = number + this.step;
		const parent = level === 0 ? this.around : this.latest[level - 1];
		const label = ordered && number >= 0 && number < 1e9 ? String(number) : null;
		const container = new Container('item', item, parent, label, level === 0 ? this : parent);
		if (attribs['data-list']?.endsWith('checked')) {
			container.checked = attribs['data-list'] === 'checked';
		}
		return (this.latest[level] = container);
	}
}

/** A bullet or a footnote's number that the page types into the text would show twice. */
export function dropTypedMarker(runs: Run[], { kind, label }: Container): void {
	const first = runs[0];
	if (first.kind !== 'text' || first.style & CODE) return;
	if (kind === 'item') first.text = first.text.replace(/^[•◦▪●] ?(?=\S)/, '');
	if (kind !== 'note') return;
	const second = runs[1];
	if (
		first.style & SUPERSCRIPT &&
		first.text === label &&
		second?.kind === 'text' &&
		second.text.trim()
	) {
		runs.shift();
		second.text = second.text.trimStart();
	} else
		first.text = first.text.replace(/^\[?(\w+)[.)\]] /, (marker, typed) =>
			typed === label && marker !== first.text ? '' : marker,
		);
}

function isItem(node: Element['children'][number]): boolean {
	return isElement(node) && node.name === 'li';
}

function integer(written: string | undefined): number | null {
	const number = written === undefined ? NaN : parseInt(written, 10);
	return Number.isNaN(number) ? null : number;
}

/** The level, from 0, that Quill or Word gives an item in place of nesting it. */
const flatLevel = byTraits(({ name, classes, style }) =>
	name === 'li'
		? Number(/ql-indent-(\d)/.exec(classes)?.[1] ?? 0)
		: Math.max(0, Number(WORD_ITEM.exec(style)?.[1] ?? 1) - 1),
);

const WORD_ITEM = /mso-list:\s*l\d+\s+level(\d)/;

/** Word writes list items as paragraphs, each with its bullet as text. */
export const isWordItem = byTraits(
	({ name, style }) => name === 'p' && style !== '' && WORD_ITEM.test(style),
);

export const isWordMarker = byTraits(
	({ style }) => style !== '' && /mso-list:\s*ignore/i.test(style),
);

function wordMarker(item: Element): string | null {
	const marker = firstElement(item, isWordMarker);
	return marker && textOf(marker);
}

/** The level, from 0, that text pasted from Google Docs or Word for the web states on an item. */
function statedLevel({ attribs }: Element): number {
	return Math.max(0, (integer(attribs['aria-level'] ?? attribs['data-aria-level']) ?? 1) - 1);
}

/** Those editors also write each level as a list of its own. `nested` lists need no such hint. */
export function levelOfList(list: Element, nested: boolean): number {
	const named = /lst-kix_\w+-(\d)/.exec(list.attribs.class ?? '');
	if (named) return Number(named[1]);
	const first = nested ? undefined : list.children.find(isElement);
	return first ? statedLevel(first) : 0;
}
