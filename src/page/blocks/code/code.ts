import type { ChildNode, Element, Text } from 'domhandler';
import { displayOf, isBlockName } from '../../display/display';
import { textOf } from '../../text';
import { byTraits } from '../../display/traits';
import { firstElement, isElement, isText } from '../../tree';
import type { Code } from '../block';
import { isPre, languageOfBar } from './code-controls';
import { LANGUAGE_CLASS, codeLanguageOf } from './code-language';
import { KEEPS_SPACE, keepsLineBreaks } from '../styles';

const GUTTER =
	/(?:^|[\s_-])(?:linenos?|linenodiv|line-?numbers?(?:-rows)?|line-?num|gutter(?:-wrapper)?|lnt?|ln-n(?:umbers)?|lnlinks|line-no|blob-num|crayon-nums|gl)(?:\s|$)|[Ll]ineNumber/;
const LINE = /(?:^|\s)(?:line|code-?line|token-line|ec-line|cm-line|giallo-l)(?:\s|$)/;
const TOOLBAR = /(?:^|[\s_-])(?:copy(?!right)|clipboard|toolbar|twoslash-popup-container)/i;
const CODE_CELL =
	/(?:^|\s)(?:code|blob-code|rouge-code|hljs-ln-code|crayon-code|line-content)(?:\s|$)/;
const EDITOR = /cm-content|CodeMirror-code|ace_text-layer/;
const CODE_BOX = /(?:^|\s)(?:w3-code|code|code-?block|source-?code|fragment)(?:\s|$)/i;

const isPreformatted = byTraits(({ style }) => KEEPS_SPACE.test(style));
const isNamedCode = byTraits(
	({ classes }) => classes === 'mermaid' || EDITOR.test(classes) || CODE_BOX.test(classes),
);

/** Whether an element is a listing: a `<pre>`, or one of the things that sites use in its place. */
export function isListing(element: Element): boolean {
	const { name, attribs } = element;
	if (name === 'pre' || name === 'xmp' || name === 'listing') {
		// Mail archives and old pages wrap whole documents in <pre>.
		return !firstElement(element, (inner) => /^h[1-3]$/.test(inner.name));
	}
	if (name === 'table') return isNumberedListing(element);
	if (name !== 'code' && name !== 'div') return false;
	if (name === 'div' && isNamedCode(element) && isCodeBox(element)) return true;
	const preformatted = isPreformatted(element);
	if (name === 'div') {
		return preformatted && /monospace/.test(attribs.style) && !firstElement(element, isPre);
	}
	const { parent } = element;
	const alone =
		isElement(parent) &&
		parent.children.length <= 3 &&
		parent.children.every((node) => node === element || (isText(node) && !node.data.trim()));
	if (firstElement(element, isPre)) return false;
	if (!alone && !preformatted) return false;
	if (firstElement(element, (inner) => inner.name === 'br' || inner.name === 'div')) return true;
	const marked = preformatted || LANGUAGE_CLASS.test(attribs.class ?? '');
	return (marked || (parent as Element).name === 'div') && readSource(element).includes('\n');
}

/** An editor, or a box named as code that holds lines and nothing else. */
function isCodeBox(box: Element): boolean {
	const classes = box.attribs.class;
	if (box.children.length === 0) return false;
	if (EDITOR.test(classes)) return true;
	if (classes === 'mermaid') return !box.children.some(isElement);
	const parts = box.children.filter(isElement);
	if (parts.length > 0 && parts.every(isLineBox)) return true;
	// Slides have fragments too.
	if (classes.includes('fragment') || !parts.some(isBreak)) return false;
	return !firstElement(box, ({ name }) => isBlockName(name) || name === 'img');
}

function isBreak(node: ChildNode | null): boolean {
	return isElement(node) && node.name === 'br';
}

/** A table with line numbers on the left, in one cell or in one cell for each line. */
function isNumberedListing(table: Element): boolean {
	const cell = firstElement(table, ({ name }) => name === 'td' || name === 'th');
	const cells = cell?.parent?.children.filter(isElement) ?? [];
	if (cell?.name !== 'td' || cells.length !== 2) return false;
	const holdsCode = CODE_CELL.test(cells[1].attribs.class ?? '') || firstElement(cells[1], isPre);
	if (!holdsCode || !/^[\d\s]*$/.test(readSource(cell))) return false;
	return GUTTER.test(cell.attribs.class ?? '') || firstElement(cell, isPre) !== null;
}

export function readCode(listing: Element, skip: (element: Element) => boolean): Code {
	return { source: readSource(listing, skip), language: codeLanguageOf(listing) };
}

function readSource(listing: Element, skip?: (element: Element) => boolean): string {
	const lines: string[] = [];
	let line = '';
	/** A line's box has ended, and a newline that follows it is the same line break. */
	let ended = false;
	const newLine = (): void => {
		lines.push(line === '\u00a0' ? '' : line);
		line = '';
		ended = false;
	};
	const write = (text: string): void => {
		const parts = text.split('\n');
		if (ended && parts[0] !== '') newLine();
		line += parts[0];
		for (let part = 1; part < parts.length; part++) {
			newLine();
			line = parts[part];
		}
	};
	/** Outside `<pre>`, the newline that editors write after each `<br>` does not show. */
	const flows = (listing.name === 'code' || listing.name === 'div') && !keepsLineBreaks(listing);
	const read = (parent: Element): void => {
		for (const child of parent.children) {
			if (isText(child) && !isIndentation(child)) {
				write(flows && isBreak(child.prev) ? child.data.replace(/^ *\n/, '') : child.data);
			}
			if (!isElement(child) || skip?.(child) || isDecoration(child)) continue;
			const display = displayOf(child);
			if (child.name === 'br') {
				if (ended && isBlock(child.prev)) newLine();
				if (!followsEmptyToken(child)) newLine();
			} else if (display === 'block' || isLineBox(child)) {
				if (ended || (line !== '' && (display === 'block' || line.trim() !== ''))) newLine();
				const before = lines.length;
				read(child);
				if (line !== '' || lines.length === before) ended = true;
			} else if (display !== 'none') {
				if (isExponent(child)) write('^');
				read(child);
			}
		}
	};
	read(listing);
	lines.push(line);
	const first = lines.findIndex((text) => text.trim() !== '');
	return first < 0 ? '' : lines.slice(first).join('\n').replaceAll('\u00a0', ' ').trimEnd();
}

/** Code has no raised text, and without a caret two to the eighth would read as 28. */
export function isExponent(element: Element): boolean {
	const { name, prev } = element;
	return (
		name === 'sup' &&
		prev !== null &&
		/\d$/.test(textOf(prev)) &&
		/^[-−]?\w+$/.test(textOf(element))
	);
}

function isBlock(node: ChildNode | null): boolean {
	return isElement(node) && isBlockName(node.name);
}

/** White space that only lays out the HTML between the boxes of two lines. */
function isIndentation({ prev, next, data }: Text): boolean {
	return (isBlock(prev) || isBlock(next)) && /^[ \t]*\n[ \t]*$/.test(data);
}

/** Prism's React renderer fills a blank line with a newline, and ends it with `<br>` as well. */
function followsEmptyToken({ prev }: Element): boolean {
	return isElement(prev) && isText(prev.firstChild) && prev.firstChild.data === '\n';
}

function isLineBox({ attribs }: Element): boolean {
	if (attribs['data-line'] !== undefined || attribs.class === 'block') return true;
	if (attribs.style !== undefined && /display\s*:\s*block/.test(attribs.style)) return true;
	return attribs.class !== undefined && attribs.class.length > 3 && LINE.test(attribs.class);
}

/** Chat interfaces put the bar with the language inside the `<pre>`, before the `<code>`. */
function isBarInside(bar: Element): boolean {
	const { prev, next } = bar;
	const holdsCode = (box: Element): boolean =>
		box.name === 'code' || firstElement(box, ({ name }) => name === 'code') !== null;
	if (prev || !isElement(next) || holdsCode(bar) || !holdsCode(next)) return false;
	return languageOfBar(textOf(bar)) !== null;
}

/** Line numbers and buttons. */
function isDecoration(element: Element): boolean {
	const { name, attribs } = element;
	if (name === 'button') return true;
	if (name === 'td' && element.parent!.children.find(isElement) === element && element.next) {
		if (/^[\d\s]*$/.test(readSource(element))) return true;
	}
	if (name === 'code' || name === 'pre') return false;
	if (name === 'div' && isBarInside(element)) return true;
	const marks = attribs.class ?? '';
	const besideCode =
		isElement(element.prev) && element.prev.name === 'code' && isPre(element.parent as Element);
	if (besideCode && /btn|button|lang|test-arrow/.test(marks)) return true;
	if (attribs['aria-hidden'] === 'true' && /^\d+$/.test(textOf(element))) return true;
	if (marks.length < 2) {
		if (!/user-select\s*:\s*none/.test(attribs.style ?? '')) return false;
	} else if (TOOLBAR.test(marks)) {
		return !firstElement(element, (inner) => inner.name === 'code' || isPre(inner));
	} else if (!GUTTER.test(marks) && !marks.includes('select-none')) return false;
	return /^[\d\s.:|]*$/.test(readSource(element));
}
