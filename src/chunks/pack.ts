/** Something that goes into an answer whole. */
export interface Piece<T> {
	value: T;
	tokens: number;
}

/** Whether each piece in turn still fits in one part. The first always does. `gap` lies between two. */
function fitting(budget: number, gap: number): (tokens: number) => boolean {
	let used = -gap;
	let count = 0;
	return (tokens) => {
		used += gap + tokens;
		return count++ === 0 || used <= budget;
	};
}

/** The index after the last piece of the part that begins at `start`. */
export function partEnd(
	pieces: ReadonlyArray<{ tokens: number }>,
	start: number,
	budget: number,
	gap = 1,
): number {
	const fits = fitting(budget, gap);
	let end = start;
	while (end < pieces.length && fits(pieces[end].tokens)) end++;
	return end;
}

/** Deals pieces, in order, into parts of a token budget. */
export function pack<T extends { tokens: number }>(pieces: readonly T[], budget: number): T[][] {
	const parts: T[][] = [];
	for (let start = 0; start < pieces.length; start += parts.at(-1)!.length) {
		parts.push(pieces.slice(start, partEnd(pieces, start, budget)));
	}
	return parts;
}

/** Packs pieces as they come, and keeps those of one part. */
export class PartPicker<T> {
	readonly picked: T[] = [];
	/** How many parts the pieces so far fill. */
	parts = 0;
	private fits: (tokens: number) => boolean = () => false;

	constructor(
		readonly part: number,
		private readonly budget: number,
	) {}

	add({ value, tokens }: Piece<T>): void {
		while (!this.fits(tokens)) {
			this.parts++;
			this.fits = fitting(this.budget, 1);
		}
		if (this.parts === this.part) this.picked.push(value);
	}

	get hasMore(): boolean {
		return this.parts > this.part;
	}
}
