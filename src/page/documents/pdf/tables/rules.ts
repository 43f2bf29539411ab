import { boxAround, intersects, widthOf, type Box } from '../geometry';

export interface Rules {
	/** From the top. */
	across: Box[];
	/** From the left. */
	down: Box[];
}

/** Lines this near each other are one line, or meet. */
export const TOUCH = 2.5;
/** LaTeX breaks a line where a double line crosses it. */
const BREAK = 4.5;
const SHORTEST = 5;
/** A page with more pairs of lines than this is a map or a plan. */
const MAX_PAIRS = 1_000_000;

const flip = ({ left, right, top, bottom }: Box): Box => ({
	left: top,
	right: bottom,
	top: left,
	bottom: right,
});

/** Joins the pieces in which lines are drawn: a border often has one for each cell. */
export function joinRules(pieces: readonly Box[]): Rules {
	const across = joinAcross(pieces.filter((piece) => piece.top === piece.bottom));
	const down = joinAcross(pieces.filter((piece) => piece.top !== piece.bottom).map(flip)).map(flip);
	return across.length * down.length > MAX_PAIRS ? { across: [], down: [] } : { across, down };
}

function joinAcross(pieces: Box[]): Box[] {
	let level = -Infinity;
	const levelled = pieces
		.sort((a, b) => a.top - b.top)
		.map((piece) => {
			if (piece.top - level > TOUCH) level = piece.top;
			return { ...piece, top: level, bottom: level };
		})
		.sort((a, b) => a.top - b.top || a.left - b.left);
	const joined: Box[] = [];
	for (const piece of levelled) {
		const last = joined.at(-1);
		if (last?.top === piece.top && piece.left <= last.right + BREAK)
			last.right = Math.max(last.right, piece.right);
		else joined.push(piece);
	}
	return joined.filter((rule) => widthOf(rule) >= SHORTEST);
}

export function rulesWithin({ across, down }: Rules, box: Box): Rules {
	const isWithin = (rule: Box): boolean => intersects(rule, box, TOUCH);
	return { across: across.filter(isWithin), down: down.filter(isWithin) };
}

/** The outlines of lines that cross to form a grid, the smallest first. A mere frame is none. */
export function gridOutlines({ across, down }: Rules): Box[] {
	let groups: Rules[] = [];
	for (const rule of down) {
		const met = new Set(across.filter((other) => intersects(rule, other, BREAK)));
		const joined = groups.filter((group) => group.across.some((other) => met.has(other)));
		groups = groups.filter((group) => !joined.includes(group));
		groups.push({
			across: [...new Set([...met, ...joined.flatMap((group) => group.across)])],
			down: [rule, ...joined.flatMap((group) => group.down)],
		});
	}
	return groups
		.flatMap((group) => {
			const box = boxAround([...group.across, ...group.down]);
			const isInner = ({ left }: Box): boolean =>
				left > box.left + 2 * SHORTEST && left < box.right - 2 * SHORTEST;
			return group.across.length >= 2 && group.down.some(isInner) ? box : [];
		})
		.sort((a, b) => widthOf(a) * (a.bottom - a.top) - widthOf(b) * (b.bottom - b.top));
}
