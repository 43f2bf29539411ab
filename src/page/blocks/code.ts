import { Text, type ChildNode, type Element } from 'domhandler';
import { displayOf, isBlockName } from '../display';
import { textOf } from '../text';
import { eachElement, firstElement, isElement } from '../tree';

export interface Code {
	source: string;
	/** Empty when the page does not say. */
	language: string;
}

const GUTTER =
	/(?:^|[\s_-])(?:linenos?|linenodiv|line-?numbers?(?:-rows)?|line-?num|gutter|lnt?|ln-numbers|blob-num|crayon-nums|gl)(?:\s|$)|LineNumber/;
const LINE = /(?:^|\s)(?:line|code-?line|token-line|ec-line|cm-line|giallo-l)(?:\s|$)/;
const TOOLBAR = /(?:^|[\s_-])(?:copy|clipboard|toolbar|twoslash-popup-container)/i;
const CODE_CELL = /(?:^|\s)(?:code|blob-code|rouge-code|hljs-ln-code|crayon-code)(?:\s|$)/;
const LANGUAGE_CLASS =
	/(?:^|\s)(?:language-|lang-|lang:|highlight-source-|highlight-text-|highlight-|mw-highlight-lang-|brush:\s*|sourceCode\s+(?!numberSource)|syntaxhighlighter\s+(?:nogutter\s+)?|src-|hljs\s+(?!language-|lang-))([\w+#.-]+)/;
const BARE_LANGUAGE_CLASS =
	/(?:^|\s)(bash|c|cpp|csharp|css|diff|go|html|java|javascript|js|json|kotlin|perl|php|python|ruby|rust|sh|shell|sql|swift|typescript|xml|yaml)(?:\s|$)/;
const HUMAN_LANGUAGE = /^(?:en|de|es|fr|it|ja|ko|nl|pt|ru|zh)(?:-|$)/;
const NO_LANGUAGE = /^(?:none|default|plain|plaintext|undefined|null|auto|wrap|wrapper|container)$/;

/** Whether an element is a listing: a `<pre>`, or one of the things that sites use in its place. */
export function isListing(element: Element): boolean {
	const { name, attribs } = element;
	if (name === 'pre' || name === 'xmp' || name === 'listing') {
		// Mail archives and old pages wrap whole documents in <pre>.
		return !firstElement(element, (inner) => /^h[1-3]$/.test(inner.name));
	}
	if (name === 'table') return isNumberedListing(element);
	if (name !== 'code' && name !== 'div') return false;
	if (name === 'div' && attribs.class?.includes('cm-content')) return true;
	const preformatted = /white-space\s*:\s*pre/.test(attribs.style ?? '');
	if (name === 'div') {
		return preformatted && /monospace/.test(attribs.style) && !firstElement(element, isPre);
	}
	const { parent } = element;
	const alone =
		isElement(parent) &&
		parent.children.length <= 3 &&
		parent.children.every(
			(node) => node === element || (node instanceof Text && !node.data.trim()),
		);
	if (firstElement(element, isPre)) return false;
	if (!alone && !preformatted) return false;
	if (firstElement(element, (inner) => inner.name === 'br' || inner.name === 'div')) return true;
	const marked = preformatted || LANGUAGE_CLASS.test(attribs.class ?? '');
	return (marked || (parent as Element).name === 'div') && readSource(element).includes('\n');
}

function isPre({ name }: Element): boolean {
	return name === 'pre';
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
	return { source: readSource(listing, skip), language: languageOf(listing) };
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
	const read = (parent: Element): void => {
		for (const child of parent.children) {
			if (child instanceof Text && !isIndentation(child)) write(child.data);
			if (!isElement(child) || skip?.(child) || isFurniture(child)) continue;
			const display = displayOf(child);
			if (child.name === 'br') {
				if (ended && isBlock(child.prev)) newLine();
				if (!followsEmptyToken(child)) newLine();
			} else if (display === 'block' || isLineBox(child)) {
				if (ended || (line !== '' && (display === 'block' || line.trim() !== ''))) newLine();
				const before = lines.length;
				read(child);
				if (line !== '' || lines.length === before) ended = true;
			} else if (display !== 'none') read(child);
		}
	};
	read(listing);
	lines.push(line);
	const first = lines.findIndex((text) => text.trim() !== '');
	return first < 0 ? '' : lines.slice(first).join('\n').replaceAll('\u00a0', ' ').trimEnd();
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
	return isElement(prev) && prev.firstChild instanceof Text && prev.firstChild.data === '\n';
}

function isLineBox({ attribs }: Element): boolean {
	if (attribs['data-line'] !== undefined) return true;
	return attribs.class !== undefined && attribs.class.length > 3 && LINE.test(attribs.class);
}

/** Line numbers and buttons. */
function isFurniture(element: Element): boolean {
	const { name, attribs } = element;
	if (name === 'button') return true;
	if (name === 'td' && element.parent!.children.find(isElement) === element && element.next) {
		if (/^[\d\s]*$/.test(readSource(element))) return true;
	}
	if (name === 'code' || name === 'pre') return false;
	const marks = attribs.class ?? '';
	if (marks.length < 2) {
		if (!/user-select\s*:\s*none/.test(attribs.style ?? '')) return false;
	} else if (TOOLBAR.test(marks)) {
		return !firstElement(element, (inner) => inner.name === 'code' || isPre(inner));
	} else if (!GUTTER.test(marks) && !marks.includes('select-none')) return false;
	return /^[\d\s.:|]*$/.test(readSource(element));
}

function languageOf(listing: Element): string {
	const candidates = [listing];
	eachElement(listing, (inner) => {
		if (inner.name === 'code' || inner.name === 'pre') candidates.unshift(inner);
		return candidates.length < 5 && inner.name !== 'span';
	});
	let outer = listing.parent;
	for (let left = 3; left > 0 && isElement(outer); left--, outer = outer.parent) {
		if (outer.name === 'div' || outer.name === 'figure' || outer.name === 'code') {
			candidates.push(outer);
		}
	}
	for (const { name, attribs } of candidates) {
		const classes = attribs.class ?? '';
		const language = (
			attribs['data-language'] ??
			attribs['data-lang'] ??
			attribs['data-code-language'] ??
			attribs['data-tagsearch-lang'] ??
			attribs['data-enlighter-language'] ??
			attribs.language ??
			LANGUAGE_CLASS.exec(classes)?.[1] ??
			(name === 'figure' ? /^highlight (\S+)$/.exec(classes)?.[1] : undefined) ??
			(name === 'pre' ? attribs.lang : undefined) ??
			(name === 'pre' || name === 'code' ? BARE_LANGUAGE_CLASS.exec(classes)?.[1] : undefined) ??
			''
		).toLowerCase();
		if (
			/^[\w+#.-]{1,24}$/.test(language) &&
			!NO_LANGUAGE.test(language) &&
			!HUMAN_LANGUAGE.test(language)
		)
			return language;
	}
	return '';
}

const COPY = /cop[iy]|kopi|копир|コピー|复制|複製|복사/i;

/** Whether an element outside a listing is its "Copy" button, language label or line numbers. */
export function isListingControl(element: Element): boolean {
	const { name, attribs, prev, next } = element;
	if (name === 'clipboard-copy') return true;
	if (name === 'button') {
		const text = textOf(element);
		const named = /copy|clipboard/i.test(
			`${attribs.class} ${attribs['aria-label']} ${attribs.title}`,
		);
		return (
			/^copy(?: code| to clipboard)?$/i.test(text) || (named && COPY.test(text) && text.length < 40)
		);
	}
	if (!(isElement(prev) && isPre(prev)) && !(isElement(next) && isPre(next))) return false;
	const marks = attribs.class ?? '';
	return (
		marks === 'lang' ||
		(/line-?n|gutter/i.test(marks) && /^[\d ]*$/.test(textOf(element)) && !isPre(element))
	);
}
