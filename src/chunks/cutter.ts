import type { MarkdownWriter } from '../markdown/writer';
import type { Block } from '../page/page';
import type { Breadcrumb } from './breadcrumb';
import { bestCut, isBetterApart, tokensOf } from './cuts';
import { splitUnit, tailOf } from './split-unit';
import { countTokens } from './tokens';
import { COST, type Unit } from './unit';

/** A run of units that makes one chunk. */
export interface Cut {
	text: string;
	tokens: number;
	path: readonly Block[];
	/** The unit that it is cited by. */
	first: Unit;
	units: readonly Unit[];
}

/** A block that takes more of a chunk than this is the one to cut, so that its lead-in stays with it. */
const BULKY_SHARE = 0.85;

function firstOf(units: readonly Unit[]): Unit {
	return units.find(({ block }) => block.level === 0) ?? units[units.length - 1];
}

/** The term that a run opens with, also after a lead-in, or else its first text. */
function citedOf(units: readonly Unit[]): Unit {
	const end = units.findIndex(({ cost }, at) => at > 0 && cost !== COST.afterLead);
	const opening = end < 0 ? units : units.slice(0, end);
	return opening.find(({ targets, path }) => targets.length > path.length) ?? firstOf(units);
}

/** What all of a run stands under. Text before the first heading, such as a date, belongs to what follows. */
function sharedPath(units: readonly Unit[]): readonly Block[] {
	const last = units[units.length - 1].path;
	const rest = units.slice(units.indexOf(firstOf(units)));
	const { path } = rest[0].path.length > 0 ? rest[0] : (rest.find(isHeading) ?? rest[0]);
	const differs = path.findIndex((block, depth) => block !== last[depth]);
	return differs < 0 ? path : path.slice(0, differs);
}

const isHeading = ({ block }: Unit): boolean => block.level > 0;

/** Cuts a page's units in two, and each half again, until every run is one chunk. */
export class Cutter {
	constructor(
		private readonly writer: MarkdownWriter,
		private readonly breadcrumbOf: (path: readonly Block[]) => Breadcrumb,
		private readonly size: { budget: number; overlap: number; keepsLinks: boolean },
	) {}

	cut(all: readonly Unit[]): Cut[] {
		const { budget } = this.size;
		const cuts: Cut[] = [];
		const pending = all.length > 0 ? [all] : [];
		let previous: readonly Unit[] = [];
		for (let units = pending.pop(); units; units = pending.pop()) {
			const path = sharedPath(units);
			const line = this.breadcrumbOf(path);
			const body = this.withoutShownHeadings(units, line);
			const continues = units[0].cost >= COST.term && previous.at(-1)?.block.kind === 'paragraph';
			const overlap = continues ? Math.min(this.size.overlap, (budget - line.tokens) >> 1) : 0;
			const room = budget - line.tokens - overlap;
			const at = bestCut(units);
			const write = (repeated: string): Cut => {
				const text = [line.text, repeated, this.write(body)].filter(Boolean).join('\n\n');
				return { text, tokens: countTokens(text), path, first: citedOf(units), units };
			};

			// Tokens do not quite add up, so the text is counted as written.
			const mayFit = tokensOf(body) <= room + 1 && !isBetterApart(units, at, budget);
			const whole = mayFit ? write(overlap > 2 ? this.tail(previous, overlap - 2) : '') : null;
			if (!whole || whole.tokens > budget) {
				const finer =
					at === 0 || units[at].cost === COST.afterLead ? this.finer(units, room) : null;
				if (finer) pending.push(finer);
				else if (at > 0) pending.push(units.slice(at), units.slice(0, at));
				if (finer || at > 0) continue;
			}
			if (body.length === 0 || body.some(({ text }) => text.trim())) cuts.push(whole ?? write(''));
			previous = units;
		}
		return cuts;
	}

	private withoutShownHeadings(units: readonly Unit[], { names }: Breadcrumb): readonly Unit[] {
		const isShown = ({ block, piece }: Unit): boolean =>
			block.level > 0 &&
			!piece &&
			names.includes(block.text) &&
			!(this.size.keepsLinks && block.linkCount + block.imageCount > 0);
		const start = units.findIndex((unit) => !isShown(unit));
		return start < 0 ? [] : units.slice(start);
	}

	/** The same run with one of its units in pieces, for a run whose units all belong together. */
	private finer(units: readonly Unit[], room: number): readonly Unit[] | null {
		const largest = units.reduce((most, unit) => (unit.tokens > most.tokens ? unit : most));
		const texts = units.filter(
			(unit) => !isHeading(unit) && unit.tokens > room * (1 - BULKY_SHARE),
		);
		const attempts: Array<[Unit, inSentences: boolean]> = [
			...(largest.tokens > room * BULKY_SHARE ? [largest] : []),
			...texts.filter(({ block }) => block.kind === 'paragraph').reverse(),
			...texts.filter(({ block }) => block.kind !== 'paragraph'),
		].map((unit) => [unit, false]);
		if (units.length === 1 || largest.tokens > room / 2) attempts.push([largest, true]);
		for (const [unit, inSentences] of attempts) {
			const isListing = !unit.piece && unit.block.kind !== 'paragraph';
			const alone = isListing ? this.writer.write([{ ...unit.block, container: null }]) : unit.text;
			const pieces = splitUnit(unit, alone, room, inSentences);
			if (!pieces) continue;
			const at = units.indexOf(unit);
			return units.slice(0, at).concat(pieces, units.slice(at + 1));
		}
		return null;
	}

	/** Whole blocks in a row are written together, so that a list stays one list. So are a block's pieces. */
	private write(units: readonly Unit[]): string {
		const runs: Unit[][] = [];
		for (const unit of units) {
			const last = runs.at(-1)?.[0];
			const joins = unit.piece ? last?.block === unit.block : last && !last.piece;
			if (joins) runs[runs.length - 1].push(unit);
			else runs.push([unit]);
		}
		return runs
			.map((run) => {
				const { piece } = run[0];
				if (!piece) return this.writer.write(run.map(({ block }) => block));
				const text = run.map((unit) => unit.text).join('');
				if (!piece.frame) return text.trim();
				return piece.frame.head + text.replace(/\n$/, '') + piece.frame.foot;
			})
			.join('\n\n');
	}

	/** The prose at the end of a chunk, for the next one to repeat. */
	private tail(units: readonly Unit[], room: number): string {
		const start = units.findLastIndex(({ block }) => block.kind !== 'paragraph') + 1;
		return tailOf(this.write(units.slice(start)), room);
	}
}
