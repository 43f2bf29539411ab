/** All places are in points, turned so that the text reads from left to right, and `y` grows downward. */
export interface Span {
	left: number;
	right: number;
}

export interface Box extends Span {
	top: number;
	bottom: number;
}

/** Characters of one style with no space between them. */
export interface Word extends Span {
	text: string;
	/** The baseline. */
	y: number;
	size: number;
	bold: boolean;
	monospaced: boolean;
	/** Whether the PDF has a space before it. */
	spaced: boolean;
	href: string | null;
}

/** The text of a page that runs in one direction, with what is drawn around it. */
export interface Layer {
	/** In the order in which they are drawn, which is mostly the order of reading. */
	words: Word[];
	/** Straight lines across or down, as boxes without thickness. */
	rules: Box[];
	/** Curves and slanted lines, which tables do not have. */
	drawings: Box[];
}

/** Turns a box of the PDF's own space for text that is rotated by so many quarter turns. */
export function upright(x1: number, y1: number, x2: number, y2: number, turns: number): Box {
	const cos = [1, 0, -1, 0][turns];
	const sin = [0, 1, 0, -1][turns];
	const u1 = x1 * cos + y1 * sin;
	const u2 = x2 * cos + y2 * sin;
	const v1 = x1 * sin - y1 * cos;
	const v2 = x2 * sin - y2 * cos;
	return {
		left: Math.min(u1, u2),
		right: Math.max(u1, u2),
		top: Math.min(v1, v2),
		bottom: Math.max(v1, v2),
	};
}

export const widthOf = ({ left, right }: Span): number => right - left;
export const middleOf = ({ left, right }: Span): number => (left + right) / 2;

/** Negative for a gap. */
export const overlapOf = (a: Span, b: Span): number =>
	Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** Half the height of a capital above the baseline. */
export const centreY = ({ y, size }: { y: number; size: number }): number => y - size / 3;

export function boxAround(parts: readonly (Box | (Span & { y: number; size: number }))[]): Box {
	const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
	for (const part of parts) {
		box.left = Math.min(box.left, part.left);
		box.right = Math.max(box.right, part.right);
		box.top = Math.min(box.top, 'top' in part ? part.top : part.y - part.size * 0.7);
		box.bottom = Math.max(box.bottom, 'top' in part ? part.bottom : part.y);
	}
	return box;
}

export function intersects(a: Box, b: Box, slack = 0): boolean {
	return overlapOf(a, b) >= -slack && a.top <= b.bottom + slack && b.top <= a.bottom + slack;
}

export function holds(box: Box, word: Word): boolean {
	const x = middleOf(word);
	const y = centreY(word);
	return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** The value with the greatest weight; the smaller of equals. */
export function commonest(weighted: [value: number, weight: number][]): number {
	const totals = new Map<number, number>();
	for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
	return [...totals].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? 0;
}

export function shareOf<T>(all: readonly T[], test: (one: T) => unknown): number {
	return all.length && all.filter(test).length / all.length;
}
