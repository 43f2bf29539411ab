import { gunzipSync } from 'node:zlib';
import { Parser } from 'htmlparser2';
import { contentOptions } from '../../options/content';
import { resolveOptions } from '../../options/definition';
import { decodeText } from '../../page/encoding/decode';
import { asHtml } from '../../page/documents/document';
import { findLinks, type Link } from '../../page/links/links';
import { readPage } from '../../page/page';
import { readMentions } from '../../scrape/signals/mentions';

/** The sitemap protocol allows 50 MB and 50,000 addresses; real files go past both. */
export const MAX_SITEMAP_BYTES = 64 * 1024 * 1024;
const MAX_ENTRIES = 250_000;

/** What a sitemap, a sitemap index, a feed or an llms.txt names. */
export interface Sitemap {
	/** Lines of an address, its two dates, its title and a note, with tabs between: one string leaves a worker at little cost. */
	pages: string;
	sitemaps: string;
	isFeed: boolean;
	truncated: boolean;
}

interface Listed extends Link {
	published?: string;
	modified?: string;
	/** What an llms.txt says about it. */
	note?: string;
}

interface SitemapTask {
	bytes: Uint8Array;
	charset?: string;
	url: string;
}

/** For each root element, the elements that stand for one address each. */
const RECORDS = new Map([
	['urlset', 'url'],
	['sitemapindex', 'sitemap'],
	['rss', 'item'],
	['rdf', 'item'],
	['feed', 'entry'],
]);

export const isLlmsTxt = (url: string): boolean => /\/llms\.txt(\?|$)/i.test(url);

/** Runs in a worker. Null when the bytes are no sitemap, feed or llms.txt. */
export async function parseSitemap({ bytes, charset, url }: SitemapTask): Promise<Sitemap | null> {
	const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
	const plain = isGzip ? gunzipSync(bytes, { maxOutputLength: MAX_SITEMAP_BYTES }) : bytes;
	const text = decodeText(plain, charset).trim();
	if (text.startsWith('<') && !isLlmsTxt(url)) return readXml(text, url);
	const links = isLlmsTxt(url) ? await markdownLinks(plain, url) : plainLines(text);
	return links.length > 0 ? sitemapOf(links, [], url) : null;
}

function sitemapOf(pages: Listed[], sitemaps: Listed[], base: string, isFeed = false): Sitemap {
	const resolved = (links: Listed[]): string[] =>
		links.slice(0, MAX_ENTRIES).flatMap(({ href, text, published, modified, note = '' }) => {
			const url = href.trim() && URL.parse(href, base);
			if (!url || !url.protocol.startsWith('http')) return [];
			const words = [text, note].map((it) => it.slice(0, 200).replace(/\s+/g, ' ').trim());
			return [url.href, isoDate(published), isoDate(modified), ...words].join('\t').trimEnd();
		});
	return {
		pages: resolved(pages).join('\n'),
		sitemaps: resolved(sitemaps).join('\n'),
		isFeed,
		truncated: Math.max(pages.length, sitemaps.length) > MAX_ENTRIES,
	};
}

function readXml(xml: string, url: string): Sitemap | null {
	const links: Listed[] = [];
	const open: string[] = [];
	let record: string | undefined;
	let fields = new Map<string, string>();
	/** The base of each open element (XML Base, 4.2), and of each field. */
	const bases = [url];
	const fieldBases = new Map<string, string>();
	const setField = (name: string, value: string): void => {
		if (fields.has(name)) return;
		fields.set(name, value);
		fieldBases.set(name, bases.at(-1)!);
	};
	let prefix = '';
	let text = '';
	const parser: Parser = new Parser(
		{
			onopentag(tag, attributes) {
				if (open.length === 0 && !record) {
					prefix = /^rdf:/i.test(tag) ? '' : tag.slice(0, tag.indexOf(':') + 1);
					record = RECORDS.get(tag.slice(tag.indexOf(':') + 1).toLowerCase());
					if (!record) return parser.pause();
				}
				// Names from other namespaces, such as image:loc, keep their prefix and so match nothing.
				const name = (tag.startsWith(prefix) ? tag.slice(prefix.length) : tag).toLowerCase();
				const { href, rel = 'alternate', isPermaLink, 'xml:base': base } = attributes;
				const outer = bases.at(-1)!;
				bases.push((base && URL.parse(base, outer)?.href) || outer);
				const isOwnLink = name === 'link' && open.at(-1) === record && rel === 'alternate';
				if (isOwnLink && href) setField('link', href);
				open.push(isPermaLink === 'false' ? '' : name);
				text = '';
			},
			ontext: (piece) => void (text += piece),
			onclosetag() {
				const name = open.pop()!;
				if (open.at(-1) === record && text.trim()) setField(name, text);
				bases.pop();
				if (name !== record) return;
				const guid = fields.get('guid')?.match(/^\s*https?:.*/)?.[0];
				const href = fields.get('loc') ?? fields.get('link') ?? guid;
				const base = fieldBases.get(fields.has('loc') ? 'loc' : 'link') ?? url;
				const based = base === url ? href : href && URL.parse(href, base)?.href;
				if (based) links.push({ href: based, text: fields.get('title') ?? '', ...datesIn(fields) });
				fields = new Map();
			},
		},
		{ xmlMode: true },
	);
	parser.end(xml);
	if (!record) return null;
	return record === 'sitemap'
		? sitemapOf([], links, url)
		: sitemapOf(links, [], url, record !== 'url');
}

function datesIn(fields: ReadonlyMap<string, string>): Partial<Listed> {
	const first = (...names: string[]): string | undefined =>
		names.map((it) => fields.get(it)).find(Boolean);
	return {
		published: first('pubdate', 'published', 'dc:date', 'issued'),
		modified: first('lastmod', 'updated', 'atom:updated', 'modified'),
	};
}

/** Sitemaps and Atom write ISO 8601, and RSS the dates of RFC 822. */
function isoDate(written = ''): string {
	const text = written.trim();
	const moment = /\d{4}/.test(text) ? Date.parse(text) : NaN;
	if (Number.isNaN(moment)) return '';
	return /^\d{4}-\d\d-\d\d(T\S+)?$/.test(text) ? text : new Date(moment).toISOString();
}

async function markdownLinks(bytes: Uint8Array, url: string): Promise<Listed[]> {
	const { html } = await asHtml(bytes, { format: 'markdown', essence: 'text/markdown' });
	const page = readPage(html, url, resolveOptions(contentOptions));
	const notes = new Map(readMentions(page).map(({ href, context }) => [href, context]));
	return findLinks(page).map((link) => ({ ...link, note: notes.get(link.href) }));
}

/** The protocol's text form: nothing but addresses, one a line. */
function plainLines(text: string): Link[] {
	const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
	if (!lines.every((line) => /^\s*https?:\/\/\S+\s*$/i.test(line))) return [];
	return lines.map((href) => ({ href, text: '' }));
}
