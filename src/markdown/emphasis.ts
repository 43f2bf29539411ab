import { appendRun, CODE, EMPHASIS, Run, STRONG, STRUCK } from '../page/blocks/runs';

/** The styles that Markdown writes with delimiters, which count only where they flank a word. */
const DELIMITED = STRONG | EMPHASIS | STRUCK;
const PUNCTUATION = /[\p{P}\p{S}]/u;
/** Implementations differ on whether symbols are punctuation, so nothing may depend on them. */
const SURELY_OUTSIDE = /[\s\p{P}!-/:-@[-`{-~]/u;
const NOT_WORD = /[\s\p{P}\p{S}]/u;

/**
 * Makes every style of a line one that Markdown can write. `**Note:**text` is no emphasis, and
 * Chinese and Japanese have no spaces to help, so such punctuation moves outside: `**Note**:text`.
 * A style that cannot be saved that way is dropped, which leaves the text intact.
 */
export function settleEmphasis(runs: readonly Run[]): readonly Run[] {
	if (!runs.some(isDelimited)) return runs;
	let settled = merge(runs);
	for (let round = 0; round < 4; round++) {
		const repaired = repair(settled);
		if (!repaired) return settled;
		settled = merge(repaired);
	}
	return merge(settled.map((run) => run.restyled(run.style & ~DELIMITED)));
}

const isDelimited = ({ style }: Run): boolean => (style & DELIMITED) !== 0;

function merge(runs: readonly Run[]): Run[] {
	const merged: Run[] = [];
	for (const run of runs)
		if (run.kind !== 'text' || run.text) appendRun(merged, run.restyled(run.style));
	return merged;
}

/** One pass over the places where styles start and end. Null when all are sound. */
function repair(runs: Run[]): Run[] | null {
	const before = new Map<Run, Run>();
	const after = new Map<Run, Run>();
	let changed = false;
	for (const bit of [STRUCK, STRONG, EMPHASIS]) {
		for (let start = 0; start < runs.length; start++) {
			if (!(runs[start].style & bit)) continue;
			let end = start;
			while (runs[end + 1]?.style & bit) end++;
			const [first, last] = [runs[start], runs[end]];
			const opens = isSoundEdge(first, runs[start - 1], bit, true);
			const closes = isSoundEdge(last, runs[end + 1], bit, false);
			const saved =
				!crossesOthers(runs, start, end, bit) &&
				(opens || shed(first, runs[start - 1], true, before)) &&
				(closes || shed(last, runs[end + 1], false, after));
			if (!saved) for (let place = start; place <= end; place++) runs[place].style &= ~bit;
			changed ||= !saved || !opens || !closes;
			start = end;
		}
	}
	if (!changed) return null;
	return runs.flatMap((run) => [before.get(run), run, after.get(run)].filter((part) => !!part));
}

/** Whether a stretch starts inside a link or another style and ends outside it, or the reverse. */
function crossesOthers(runs: Run[], start: number, end: number, bit: number): boolean {
	const [first, last] = [runs[start], runs[end]];
	const entering = (runs[start - 1]?.style ?? 0) & first.style & ~bit & ~CODE;
	const leaving = (runs[end + 1]?.style ?? 0) & last.style & ~bit & ~CODE;
	const linkIn = first.link && first.link === runs[start - 1]?.link ? first.link : null;
	const linkOut = last.link && last.link === runs[end + 1]?.link ? last.link : null;
	for (let place = start; place <= end; place++) {
		const { style, link } = runs[place];
		if ((entering | leaving) & ~style) return true;
		if ((linkIn && link !== linkIn) || (linkOut && link !== linkOut)) return true;
	}
	return false;
}

function edgeOf(run: Run, start: boolean): string {
	const characters = [...(start ? run.text.slice(0, 2) : run.text.slice(-2))];
	return (start ? characters[0] : characters.at(-1)) ?? ' ';
}

/** Whether no bracket, tag or backtick stands at the edge of a run that faces `other`. */
function isBare(run: Run, other: Run | undefined): boolean {
	if (run.kind !== 'text' || run.style & CODE) return false;
	return (
		!(run.style & ~DELIMITED & ~(other?.style ?? 0)) && (!run.link || run.link === other?.link)
	);
}

function isSoundEdge(inner: Run, outer: Run | undefined, bit: number, start: boolean): boolean {
	const inside = edgeOf(inner, start);
	if (inner.kind === 'text' && /\s/.test(inside)) return false;
	if (!outer || outer.kind === 'break') return true;
	const stars = STRONG | EMPHASIS;
	const outside = edgeOf(outer, !start);
	// The stars of two stretches that touch run together, and come apart only between two words.
	if (bit & stars && outer.style & ~inner.style & stars) {
		const plain =
			(inner.style ^ outer.style) === stars && isBare(inner, outer) && isBare(outer, inner);
		return !start || (plain && !NOT_WORD.test(inside + outside));
	}
	const bare = isBare(outer, inner);
	if (bare && /\s/.test(outside)) return true;
	const wordInside =
		isBare(inner, outer) &&
		!PUNCTUATION.test(inside) &&
		!((inner.style ^ outer.style) & (bit === STRUCK ? stars : STRUCK));
	const marked = !bare || SURELY_OUTSIDE.test(outside);
	// Within other stars, an opener that could also close would close those.
	if (start && bit & stars && inner.style & outer.style & stars) return wordInside && marked;
	return wordInside || marked;
}

/** Moves the spaces and punctuation at one edge of a run out of its styles. */
function shed(run: Run, outer: Run | undefined, start: boolean, shedParts: Map<Run, Run>): boolean {
	if (shedParts.has(run)) return true;
	if (!isBare(run, outer)) return false;
	const characters = [...run.text];
	const isWord = (character: string): boolean => !NOT_WORD.test(character);
	const cut = start ? characters.findIndex(isWord) : characters.findLastIndex(isWord) + 1;
	if (cut <= 0 || cut === characters.length) return false;
	const [head, tail] = [characters.slice(0, cut).join(''), characters.slice(cut).join('')];
	shedParts.set(
		run,
		new Run('text', start ? head : tail, run.style & (outer?.style ?? 0), run.link),
	);
	run.text = start ? tail : head;
	return true;
}
