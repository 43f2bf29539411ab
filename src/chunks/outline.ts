import type { Element } from 'domhandler';
import { STRONG } from '../page/blocks/runs';
import type { Block } from '../page/page';
import { isElement } from '../page/tree';
import { COST, marksOf, ranker, type Unit } from './unit';

/** Where an element stands among definition lists and folded answers. */
interface Nesting {
	/** How many definitions lie around it. */
	depth: number;
	/** The `<dt>` or `<summary>` that it is part of. */
	term: Element | null;
}

type Role = 'heading' | 'term' | 'question' | 'text';
type Written = Pick<Unit, 'block' | 'text' | 'tokens'>;

const OUTSIDE: Nesting = { depth: 0, term: null };
const BOX = /(?:^|\s)(?:note|warning|tip|caution|example|admonition|callout|alert)(?:\s|$)/;
const DEEPEST = 9;
const SENTENCE_END = /[.!?]\s+\p{Lu}|[。！？]./u;
/** Code this short, straight after a heading, is the signature of what the text then describes. */
const SIGNATURE_LINES = 3;

function nestingFinder(): (element: Element['parent']) => Nesting {
	const known = new Map<Element, Nesting>();
	const find = (element: Element['parent']): Nesting => {
		if (!isElement(element)) return OUTSIDE;
		let nesting = known.get(element);
		if (nesting) return nesting;
		nesting = find(element.parent);
		const { name } = element;
		const { depth } = nesting;
		if (name === 'dd' || name === 'details') nesting = { depth: depth + 1, term: null };
		else if (name === 'dt') nesting = { depth, term: element };
		else if (name === 'summary') nesting = { depth: Math.max(0, depth - 1), term: element };
		known.set(element, nesting);
		return nesting;
	};
	return find;
}

/** The heading of a note or a warning says nothing about the text after that box. */
function namesBox({ element, level }: Block): boolean {
	const box = element?.parent;
	return level > 2 && isElement(box) && (box.name === 'aside' || BOX.test(box.attribs.class ?? ''));
}

/** A line in bold is a heading or a question in all but its tag. */
function roleOf(block: Block, { term }: Nesting): Role {
	if (block.level > 0) return namesBox(block) ? 'question' : 'heading';
	if (term) return 'term';
	if (block.kind !== 'paragraph' || !block.text || SENTENCE_END.test(block.text)) return 'text';
	const isBold = block.nesting.length === 0 && block.runs.every(({ style }) => style & STRONG);
	return isBold || /[?？؟]$/.test(block.text) ? 'question' : 'text';
}

function isListing({ kind }: Block): boolean {
	return kind === 'code' || kind === 'table' || kind === 'math';
}

/** Whether a block announces the next one. */
function introduces(block: Block, next: Block): boolean {
	if (block.kind !== 'paragraph') return false;
	if (isListing(next)) return /[:：]$/.test(block.text) || !SENTENCE_END.test(block.text);
	const isNextItem =
		next.container !== block.container && next.nesting.length <= block.nesting.length;
	return /[:：]$/.test(block.text) && !isNextItem;
}

interface Placed {
	block: Block;
	role: Role;
	depth: number;
	/** The level of the last heading so far, or 0. */
	level: number;
	isSignature: boolean;
}

function costBetween(before: Placed, { block, role, depth }: Placed): number {
	const turnsPage = block.page !== before.block.page;
	if (role === 'heading' && before.role !== 'heading' && before.role !== 'term') {
		// A section's opening words go with its first subsection rather than that with the second.
		return turnsPage
			? COST.page
			: COST.heading + block.level + (block.level > before.level ? 0.5 : 0);
	}
	const staysWithLead =
		before.role === 'heading' ||
		(before.role === 'term' && (depth > before.depth || role === 'term')) ||
		(before.role === 'question' && role === 'text') ||
		before.isSignature ||
		introduces(before.block, block);
	// A slide or a page may hold nothing but its title.
	if (turnsPage && (role === 'heading' || !staysWithLead)) return COST.page;
	if (staysWithLead) return COST.afterLead;
	if (role === 'heading') return COST.heading + block.level;
	if (role !== 'text' || depth < before.depth)
		return COST.term + Math.min(depth + block.nesting.length, DEEPEST);
	if (isListing(block) && !isListing(before.block)) return COST.beforeListing;
	const outer = before.block.nesting;
	const shared = block.nesting.filter((element, level) => element === outer[level]).length;
	return COST.block + shared + (block.nesting.length > shared && outer.length > 0 ? 0.5 : 0);
}

/** Gives each block its path, and says what a cut before it would cost. */
export function outline(written: readonly Written[]): Unit[] {
	const nestingOf = nestingFinder();
	const rankLead = ranker();
	let rankText = ranker();
	let headings: Block[] = [];
	/** The open term of each depth. */
	let terms: Block[] = [];
	let before: Placed | undefined;
	let marksBefore = '';
	return written.map((unit) => {
		const { block } = unit;
		const nesting = nestingOf(block.element);
		const { depth } = nesting;
		const role = roleOf(block, nesting);
		const isSignature =
			before?.role === 'heading' &&
			block.code !== null &&
			block.code.source.split('\n').length <= SIGNATURE_LINES;
		const placed = { block, role, depth, level: block.level || (before?.level ?? 0), isSignature };
		const cost = before ? costBetween(before, placed) : COST.page;

		const isFurtherTerm = role === 'term' && before?.role === 'term' && before.depth === depth;
		terms = terms.slice(0, isFurtherTerm ? depth + 1 : depth);
		if (role === 'heading' && block.text) {
			headings = [...headings.filter(({ level }) => level < block.level), block];
			terms = [];
		}
		const path = [...headings, ...terms.slice(0, depth).filter(Boolean)];
		if (role === 'term' && depth < DEEPEST) terms[depth] ??= block;
		const targets = role === 'term' && terms[depth] ? [...path, terms[depth]] : path;

		const marks = marksOf(unit.text);
		const isNamed = role === 'heading' || role === 'term';
		if (isNamed) rankText = ranker();
		const rank = isNamed ? rankLead(nameOf(block)) : rankText(`${marksBefore}|${marks}`);
		[before, marksBefore] = [placed, marks];
		return { ...unit, path, targets, cost, rank, weight: marks.length + 1 };
	});
}

/** A heading's text, or a term without its parameters. */
export function nameOf({ level, text }: Block): string {
	return level > 0 ? text : text.replace(/(?<=\S)\(.*/, '');
}
