import { createHash } from 'node:crypto';
import type { Block } from '../page/page';

/** A block, or a piece of one, with its Markdown. */
export interface Unit {
	block: Block;
	text: string;
	tokens: number;
	whole: boolean;
}

export interface Section {
	units: Unit[];
	/** The path of headings, its own last. */
	headings: string[];
	tokens: number;
}

/** A section under this share of the budget says too little to be retrieved alone. */
const SMALL_SHARE = 0.15;

/** A section starts at a heading. Headings with no text between them open the same section. */
export function sectionsOf(units: Unit[]): Section[] {
	const sections: Section[] = [];
	let path: Block[] = [];
	units.forEach((unit, at) => {
		const { block } = unit;
		const opens = block.level > 0 && units[at - 1]?.block.level === 0;
		if (at === 0 || opens) sections.push({ units: [], headings: [], tokens: 0 });
		const section = sections[sections.length - 1];
		if (block.level > 0 && block.text)
			path = [...path.filter(({ level }) => level < block.level), block];
		if (block.level > 0) section.headings = path.map(({ text }) => text);
		section.units.push(unit);
		section.tokens += unit.tokens + 1;
	});
	return sections;
}

function total(sections: Section[]): number {
	return sections.reduce((sum, section) => sum + section.tokens, 0);
}

function joined(sections: Section[]): Section {
	// Text before the first heading, such as a date line, belongs to what follows.
	const paths = sections.map(({ headings }) => headings).filter((path) => path.length > 0);
	const differs = paths[0]?.findIndex((text, depth) => paths.some((path) => path[depth] !== text));
	return {
		units: sections.flatMap(({ units }) => units),
		headings: paths[0]?.slice(0, differs < 0 ? undefined : differs) ?? [],
		tokens: total(sections),
	};
}

/**
 * Divides a run of small sections until each part fits. Filling chunks from the left would move
 * every later boundary after an edit. Here the outermost heading wins, and among equals the one
 * with the lowest hash, so that an edit moves no boundary beyond its own chunk's.
 */
function divideRun(run: Section[], budget: number): Section[] {
	const repeats = new Map<string, number>();
	const ranks = run.map(({ headings }) => {
		const name = headings.join('\n');
		repeats.set(name, (repeats.get(name) ?? 0) + 1);
		const hash = createHash('sha1')
			.update(`${name}\n${repeats.get(name)}`)
			.digest();
		return headings.length + hash.readUInt32BE() / 2 ** 32;
	});
	const parts: Section[] = [];
	const pending = [[0, run.length]];
	for (let range = pending.pop(); range; range = pending.pop()) {
		const [start, end] = range;
		if (end - start === 1 || total(run.slice(start, end)) <= budget) {
			parts.push(joined(run.slice(start, end)));
			continue;
		}
		let cut = start + 1;
		for (let at = cut; at < end; at++) if (ranks[at] < ranks[cut]) cut = at;
		pending.push([cut, end], [start, cut]);
	}
	return parts;
}

/** Small sections merge with each other, and what is still small with a neighbour that has room. */
export function mergeSmallSections(sections: Section[], budget: number): Section[] {
	const isSmall = (section: Section): boolean => section.tokens < budget * SMALL_SHARE;
	const runs: Section[][] = [];
	for (const section of sections) {
		const run = runs[runs.length - 1];
		if (run && isSmall(run[0]) && isSmall(section)) run.push(section);
		else runs.push([section]);
	}
	const parts = runs.flatMap((run) => (run.length === 1 ? run : divideRun(run, budget)));
	const merged: Section[] = [];
	for (let at = 0; at < parts.length; at++) {
		const [before, part, after] = [merged[merged.length - 1], parts[at], parts[at + 1]];
		const joins = (other?: Section): boolean =>
			!!other && isSmall(part) && part.tokens + other.tokens <= budget;
		const introduces = after?.headings.length > part.headings.length;
		if (joins(after) && (introduces || !joins(before))) merged.push(joined([part, parts[++at]]));
		else if (joins(before)) merged[merged.length - 1] = joined([before, part]);
		else merged.push(part);
	}
	return merged;
}
