import { render } from 'dom-serializer';
import { isTag, type ChildNode, type Element } from 'domhandler';
import { textContent } from 'domutils';
import { escapeUTF8 } from 'entities';
import { parseDocument } from 'htmlparser2';
import { PageError } from '../../errors';
import { simpleTable, type ReadDocument } from './document-html';

/** Deeper elements give only their text. */
const MAX_DEPTH = 24;
const MAX_COLUMNS = 40;
const HEADING_LEVELS = 3;

const childrenOf = (element?: Element): Element[] => element?.children.filter(isTag) ?? [];
const textOf = (node?: ChildNode): string => (node ? textContent(node).trim() : '');
const childNamed = (element: Element, ...names: string[]): Element | undefined =>
	names.flatMap((name) =>
		childrenOf(element).filter((child) => child.name === name && child.children.length > 0),
	)[0];

/** A feed becomes its entries, and any other XML an outline of its elements. No entity is fetched or expanded. */
export function readXml(text: string): ReadDocument {
	const root = parseDocument(text, { xmlMode: true }).children.find(isTag);
	if (!root)
		throw new PageError(
			'unsupported_type',
			'The XML file is damaged: it has no element. Save or export it again.',
		);
	const isFeed =
		root.name === 'feed' ||
		childrenOf(root).some(({ name }) => name === 'channel' && /^(?:rss|rdf:RDF)$/.test(root.name));
	return isFeed ? readFeed(root) : { body: elementHtml(root, 0) };
}

/** RSS 1.0 and 2.0, and Atom. */
function readFeed(root: Element): ReadDocument {
	const channel = childNamed(root, 'channel') ?? root;
	const title = titleHtml(channel);
	const entries = [...new Set([channel, root])]
		.flatMap(childrenOf)
		.filter(({ name }) => name === 'item' || name === 'entry');
	const about = contentHtml(childNamed(channel, 'description', 'subtitle'));
	return {
		body: `<h1>${title}</h1><div>${about}</div>${entries.map(entryHtml).join('')}`,
		language: root.attribs['xml:lang'] ?? textOf(childNamed(channel, 'language', 'dc:language')),
	};
}

function entryHtml(entry: Element): string {
	const link = (href: string, html: string): string =>
		href ? `<a href="${escapeUTF8(href)}">${html || escapeUTF8(href)}</a>` : html;
	const links = childrenOf(entry).filter(({ name }) => name === 'link' || name === 'enclosure');
	const own = links.find(
		({ name, attribs }) => name === 'link' && (attribs.rel ?? 'alternate') === 'alternate',
	);
	const author = childNamed(entry, 'dc:creator', 'author');
	const facts = [
		childNamed(entry, 'pubDate', 'published', 'dc:date', 'updated'),
		author && (childNamed(author, 'name') ?? author),
	].map((fact) => escapeUTF8(textOf(fact)));
	const files = links
		.filter(({ name, attribs }) => name === 'enclosure' || attribs.rel === 'enclosure')
		.map(({ attribs }) => link(attribs.url ?? attribs.href, ''));
	const content = childNamed(
		entry,
		'content:encoded',
		'content',
		'description',
		'summary',
		'media:group',
	);
	return `<h2>${link(own?.attribs.href ?? textOf(own), titleHtml(entry))}</h2><p>${[...facts, ...files].filter(Boolean).join(', ')}</p><div>${contentHtml(content)}</div>`;
}

function titleHtml(parent: Element): string {
	const title = childNamed(parent, 'title');
	return escapeUTF8(
		title?.attribs.type === 'html' ? textOf(parseDocument(textOf(title))) : textOf(title),
	);
}

/** RSS holds HTML, and Atom says what it holds. It is written anew, so that no open tag takes the next entry in. */
function contentHtml(element?: Element): string {
	if (!element) return '';
	const { type = /^(?:description|content:encoded)$/.test(element.name) ? 'html' : 'text' } =
		element.attribs;
	if (!type.includes('html')) return escapeUTF8(textOf(element));
	const html =
		childrenOf(element).length > 0
			? render(element.children, { encodeEntities: 'utf8' })
			: textOf(element);
	return render(parseDocument(html), { encodeEntities: 'utf8' }).replace(/(<\/?h)[12]\b/g, '$13');
}

function attributesOf({ attribs }: Element): [string, string][] {
	return Object.entries(attribs).filter(([name]) => !/^(?:xmlns|xsi:)/.test(name));
}

/** Whether it holds text, with or without markup inside that text, rather than other elements. */
function isLeaf(element: Element): boolean {
	return (
		childrenOf(element).length === 0 ||
		element.children.some((child) => !isTag(child) && textOf(child) !== '')
	);
}

/** Its text and its attributes, with those of any elements in the text. */
function valueHtml(element: Element, isWhole = true): string {
	const attributes = attributesOf(element)
		.map(([name, value]) => `${name}: ${value}`)
		.join(', ');
	const inner = element.children.map((child) =>
		isTag(child) && childrenOf(child).length === 0
			? valueHtml(child)
			: escapeUTF8(textContent(child)),
	);
	const text = isWhole ? inner.join('') : '';
	return text + (attributes && escapeUTF8(text.trim() ? ` (${attributes})` : attributes));
}

function elementHtml(element: Element, depth: number, isSection = true): string {
	const name = escapeUTF8(element.name);
	if (isLeaf(element) || depth > MAX_DEPTH) return `<ul><li>${name}: ${valueHtml(element)}</ul>`;
	const runs: Element[][] = [];
	for (const child of childrenOf(element)) {
		if (runs.at(-1)?.[0].name === child.name) runs[runs.length - 1].push(child);
		else runs.push([child]);
	}
	// A heading would also seem to hold the plain values that follow its element.
	const lastValue = runs.findLastIndex(([first]) => isLeaf(first));
	const inner = runs
		.map(
			(run, at) =>
				recordsHtml(run) ??
				run.map((child) => elementHtml(child, depth + 1, isSection && at > lastValue)).join(''),
		)
		.join('')
		.replaceAll('</ul><ul>', '');
	const attributes = valueHtml(element, false);
	if (depth >= HEADING_LEVELS || !isSection)
		return `<ul><li>${name}${attributes && `: ${attributes}`}${inner}</ul>`;
	return `<h${depth + 1}>${name}</h${depth + 1}><p>${attributes}</p>${inner}`;
}

/** Elements of one name that hold only plain values are the rows of a table. */
function recordsHtml(run: Element[]): string | null {
	if (run.length < 2) return null;
	const records: Map<string, string>[] = [];
	for (const element of run) {
		const fields = isLeaf(element) ? [] : childrenOf(element);
		if (!fields.every(isLeaf)) return null;
		const record = new Map(attributesOf(element).map(([name, value]) => [name, escapeUTF8(value)]));
		const values =
			fields.length > 0
				? fields.map((field) => [field.name, valueHtml(field)])
				: [[element.name, escapeUTF8(textOf(element))]];
		for (const [name, html] of values)
			if (html) record.set(name, record.has(name) ? `${record.get(name)}<br>${html}` : html);
		records.push(record);
	}
	const names = [...new Set(records.flatMap((record) => [...record.keys()]))];
	if (names.length < 2 || names.length > MAX_COLUMNS) return null;
	const rows = records.map((record) => names.map((name) => record.get(name) ?? ''));
	return `<p>${escapeUTF8(run[0].name)}:</p>${simpleTable(names.map(escapeUTF8), rows)}`;
}
