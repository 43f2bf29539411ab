import type { Traits } from '../display/traits';

/** The categories of the HTML standard's tree construction (section 13.2.6), as bits. */
export const VOID = 1;
export const SPECIAL = 2;
export const CLOSES_P = 4;
export const FORMATTING = 8;
/** An end tag inside it cannot close anything outside it. */
export const SCOPE = 16;
/** Formatting that is open outside it does not reach in. */
export const MARKER = 32;
export const HEAD_CONTENT = 64;
export const TABLE_PART = 128;
/** Holds rows or cells; other content is moved in front of the table. */
export const TABLE_FRAME = 256;
export const HEADING = 512;
export const RAW_TEXT = 1024;
/** Ends the SVG or MathML that it stands in. */
export const LEAVES_FOREIGN = 2048;
/** Holds HTML inside SVG or MathML. */
export const HOLDS_HTML = 4096;

const headings = 'h1 h2 h3 h4 h5 h6';
const blocks = `address article aside blockquote center dd details dialog dir div dl dt fieldset
	figcaption figure footer form ${headings} header hgroup hr li listing main menu nav ol p plaintext
	pre search section summary table ul xmp`;
const tableParts = 'caption col colgroup tbody td tfoot th thead tr';
const rawText = 'iframe noembed noframes plaintext script style xmp';
// A browser that runs scripts reads <noscript> as text, so nothing in it affects the rest.
const markers = 'applet caption marquee noscript object td template th';
const holdsHtml = 'annotation-xml desc foreignobject mi mn mo ms mtext title';

const members: Array<[number, string]> = [
	[
		VOID,
		`area base basefont bgsound br col embed frame hr img input keygen link meta param source track
		wbr`,
	],
	[SPECIAL, `${blocks} ${tableParts} ${markers} body button head html select`],
	[CLOSES_P, blocks],
	[FORMATTING, 'a b big code em font i nobr s small strike strong tt u'],
	[SCOPE, `${markers} html table foreignobject`],
	[MARKER, markers],
	[HEAD_CONTENT, 'base basefont bgsound link meta noframes noscript script style template title'],
	[TABLE_PART, tableParts],
	[TABLE_FRAME, 'table tbody tfoot thead tr'],
	[HEADING, headings],
	[RAW_TEXT, rawText],
	[
		LEAVES_FOREIGN,
		`b big blockquote body br center code dd div dl dt em embed ${headings} head hr i img li listing
		menu meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var`,
	],
	[HOLDS_HTML, holdsHtml],
];

const categories = new Map<string, number>();
for (const [bit, names] of members) {
	for (const name of names.split(/\s+/)) categories.set(name, (categories.get(name) ?? 0) | bit);
}

/** A tag name within one parse. */
export interface Tag {
	readonly name: string;
	readonly is: number;
	/** How many are open, which spares most searches of the stack. */
	open: number;
	readonly traits: Map<string, Traits>;
}

/** Gives the same `Tag` for a name each time. */
export function tagTable(): (name: string) => Tag {
	const tags = new Map<string, Tag>();
	return (name) => {
		let tag = tags.get(name);
		if (!tag)
			tags.set(name, (tag = { name, is: categories.get(name) ?? 0, open: 0, traits: new Map() }));
		return tag;
	};
}

const recentNames = new Array<string>(4096).fill('');

/** The tag or attribute name at a place in the source, in lower case. Most need no new string. */
export function nameAt(source: string, start: number, end: number): string {
	const hash =
		(end - start) * 1021 +
		source.charCodeAt(start) * 239 +
		source.charCodeAt((start + end) >> 1) * 29 +
		source.charCodeAt(end - 1);
	const slot = hash & (recentNames.length - 1);
	const recent = recentNames[slot];
	let same = recent.length === end - start;
	for (let place = 0; same && place < recent.length; place++) {
		same = recent.charCodeAt(place) === source.charCodeAt(start + place);
	}
	if (same) return recent;
	// V8 interns property keys: they compare by address, and are no slices that keep a page alive.
	const [name] = Object.keys({ __proto__: null, [source.slice(start, end).toLowerCase()]: 0 });
	if (name.length <= 64) recentNames[slot] = name;
	return name;
}
