/** Something that goes into an answer whole. */
export interface Piece<T> {
	value: T;
	tokens: number;
}

/** Deals pieces, in order, into parts of a token budget, and keeps those of one part. */
export class PartPicker<T> {
	readonly picked: T[] = [];
	/** How many parts the pieces so far fill. */
	parts = 0;
	private room = 0;

	constructor(
		readonly part: number,
		private readonly budget: number,
	) {}

	add({ value, tokens }: Piece<T>): void {
		// One more for what separates it from the piece before.
		if (this.parts === 0 || tokens + 1 > this.room) {
			this.parts++;
			this.room = this.budget + 1;
		}
		this.room -= tokens + 1;
		if (this.parts === this.part) this.picked.push(value);
	}

	get hasMore(): boolean {
		return this.parts > this.part;
	}
}
