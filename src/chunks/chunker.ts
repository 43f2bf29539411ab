import { createHash } from 'node:crypto';
import type { MarkdownWriter } from '../markdown/fields';
import type { ChunkOptions } from '../options/chunks';
import type { Block } from '../page/page';
import { partEnd } from './pack';
import { mergeSmallSections, sectionsOf, type Section, type Unit } from './sections';
import { splitBlock, tailOf } from './split-block';
import { countTokens } from './tokens';

export interface Chunk {
	/** A UUID that depends on the page and on this chunk's own content, and on nothing else. */
	id: string;
	text: string;
	/** The headings that the whole chunk stands under, outermost first. */
	headings: string[];
	tokens: number;
}

/** Stores hold the ids made with this namespace, so it must never change. */
const ID_NAMESPACE = Buffer.from('8f1f6c0e5b7a4c39a2d4e6b1c7f03d52', 'hex');

/** A name-based UUID, version 5 of RFC 9562. */
function uuid(name: string): string {
	const bytes = createHash('sha1').update(ID_NAMESPACE).update(name).digest();
	bytes[6] = (bytes[6] & 0x0f) | 0x50;
	bytes[8] = (bytes[8] & 0x3f) | 0x80;
	return bytes.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Whole blocks in a row are written together, so that a list stays one list. */
function writeUnits(units: Unit[], writer: MarkdownWriter): string {
	const runs: Array<Block[] | string> = [];
	for (const unit of units) {
		const last = runs[runs.length - 1];
		if (unit.whole && Array.isArray(last)) last.push(unit.block);
		else runs.push(unit.whole ? [unit.block] : unit.text);
	}
	return runs.map((run) => (Array.isArray(run) ? writer.write(run) : run)).join('\n\n');
}

function part(block: Block, text: string): Unit {
	return { block, text, tokens: countTokens(text), whole: false };
}

/** Splits each block that is over the budget, leaving room for a heading or an overlap before it. */
function fittingUnits(
	section: Section,
	writer: MarkdownWriter,
	budget: number,
	overlap: number,
): Unit[] {
	let lead = 0;
	return section.units.flatMap((unit) => {
		const { block } = unit;
		const spare = Math.max(lead, block.kind === 'paragraph' && overlap > 0 ? overlap + 2 : 0);
		// Prose is rather cut than parted from its heading. Code and tables are not.
		const fits =
			unit.tokens + (block.kind === 'paragraph' && lead <= budget / 2 ? lead : 0) <= budget;
		lead = block.kind === 'heading' ? lead + unit.tokens + 1 : 0;
		if (fits) return unit;
		const markdown =
			block.kind === 'paragraph' ? unit.text : writer.write([{ ...block, container: null }]);
		const room = spare <= budget / 2 + 2 ? budget - spare : budget;
		return splitBlock(markdown, block.kind, room).map((text) => part(block, text));
	});
}

/** The prose at the end of a chunk, for the next one to repeat. */
function overlapOf(units: Unit[], room: number): Unit[] {
	const repeated: Unit[] = [];
	for (const unit of units.toReversed()) {
		if (unit.block.kind !== 'paragraph' || room < 2) break;
		if (unit.tokens > room) {
			const tail = repeated.length === 0 && tailOf(unit.text, room);
			return tail ? [part(unit.block, tail)] : repeated;
		}
		repeated.unshift(unit);
		room -= unit.tokens + 1;
	}
	return repeated;
}

function cutSection(
	section: Section,
	writer: MarkdownWriter,
	options: ChunkOptions,
): Array<Pick<Chunk, 'text' | 'tokens'>> {
	const budget = options.chunkTokens;
	const overlap = Math.min(options.chunkOverlap, Math.floor(budget / 2));
	const units = fittingUnits(section, writer, budget, overlap);
	const cuts: Array<Pick<Chunk, 'text' | 'tokens'>> = [];
	let previous: Unit[] = [];
	for (let start = 0, end; start < units.length; start = end) {
		let taken = overlapOf(previous, Math.min(overlap, budget - units[start].tokens - 1));
		const repeated = taken.reduce((sum, unit) => sum + unit.tokens + 1, 0);
		end = partEnd(units, start, budget - repeated);
		// Tokens do not quite add up, so the text is counted as written.
		for (;;) {
			const text = writeUnits([...taken, ...units.slice(start, end)], writer);
			const tokens = countTokens(text);
			if (tokens > budget && end > start + 1) end--;
			else if (tokens > budget && taken.length > 0) taken = [];
			else {
				cuts.push({ text, tokens });
				break;
			}
		}
		previous = units.slice(start, end);
	}
	return cuts;
}

/** Cuts blocks along headings, then between blocks, and only then inside one. */
export function chunkBlocks(
	blocks: readonly Block[],
	writer: MarkdownWriter,
	pageName: string,
	options: ChunkOptions,
): Chunk[] {
	const units = blocks
		.map((block) => ({ ...part(block, writer.write([block])), whole: true }))
		.filter((unit) => unit.text !== '');
	const repeats = new Map<string, number>();
	return mergeSmallSections(sectionsOf(units), options.chunkTokens).flatMap((section) =>
		cutSection(section, writer, options).map(({ text, tokens }) => {
			const { headings } = section;
			const first = uuid(JSON.stringify([pageName, headings, text]));
			const earlier = repeats.get(first) ?? 0;
			repeats.set(first, earlier + 1);
			return { id: earlier === 0 ? first : uuid(`${first} ${earlier}`), text, headings, tokens };
		}),
	);
}
