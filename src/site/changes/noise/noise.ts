import { inSlices } from '../../slices';
import { steadyAddress } from './addresses';
import { markAges } from './ages';
import { CounterMarker } from './counters';
import { MARKED, NOISE_END, NOISE_START } from './marks';

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+\.) +)*(`{3,}|~{3,})(.*)$/;
const ADDRESS = /https?:\/\/(?:[^\s()<>\\]|\\.|\([^\s()]{0,200}\)){1,4000}/g;
const LONGEST_ALT_TEXT = 500;
/** Longer lines are prose or data, and no stamp. */
const LONGEST_STAMPED_LINE = 4000;

/**
 * Markdown, line for line, with ages ("3 hours ago") and counters ("1,204 views") between marks and
 * with steady addresses. In doubt a text is no noise: a missed change costs more than a needless one.
 */
export function markNoise(markdown: string): string[] {
	const lines = markdown.split('\n');
	return lines.map(lineMarker(markdown, lines));
}

/** To be given each of the lines in turn. */
function lineMarker(
	markdown: string,
	lines: readonly string[],
): (line: string, place: number) => string {
	const counters = new CounterMarker(markdown, lines);
	let fence = '';
	return (line, place) => {
		if (line === '') return line;
		const [, marks, rest] = FENCE.exec(line) ?? [];
		if (fence) {
			if (marks?.startsWith(fence) && !rest.trim()) fence = '';
			return line;
		}
		if (marks && !rest.includes('`')) fence = marks;
		const steady = line.replace(ADDRESS, (address, at: number) =>
			steadyAddress(address, isImageAt(line, at)),
		);
		return steady.length > LONGEST_STAMPED_LINE ? steady : counters.mark(markAges(steady), place);
	};
}

function isImageAt(line: string, at: number): boolean {
	const before = line.slice(Math.max(0, at - LONGEST_ALT_TEXT), at);
	const start = before.lastIndexOf('![');
	return start >= 0 && before.indexOf('](', start) === before.length - 2;
}

export const emptyMarks = (marked: string): string =>
	marked.replace(MARKED, NOISE_START + NOISE_END);

/** Equal for two texts that differ in noise alone. Stored states hold digests of this. */
export function withoutNoise(markdown: string): string {
	return emptyMarks(markNoise(markdown).join('\n'));
}

/** The same for a page's whole text, which may be long enough to hold up the process. */
export async function withoutNoiseInSlices(markdown: string): Promise<string> {
	const lines = markdown.split('\n');
	const mark = lineMarker(markdown, lines);
	const marked: string[] = [];
	await inSlices(lines, (line) => marked.push(mark(line, marked.length)));
	return emptyMarks(marked.join('\n'));
}

/** Records as JSON, without the noise in their texts. A number that was asked for is never noise. */
export function jsonWithoutNoise(value: unknown): string {
	const steady = (_name: string, part: unknown): unknown =>
		typeof part === 'string' ? withoutNoise(part) : part;
	return JSON.stringify(value, steady) ?? '';
}
