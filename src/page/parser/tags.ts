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
}

/** Gives the same `Tag` for a name each time, in whatever case it is written. */
export function tagTable(): (written: string) => Tag {
	const tags = new Map<string, Tag>();
	return (written) => {
		let tag = tags.get(written);
		if (tag) return tag;
		const name = propertyName(written.toLowerCase());
		tag = tags.get(name) ?? { name, is: categories.get(name) ?? 0, open: 0 };
		tags.set(name, tag).set(written, tag);
		return tag;
	};
}

/** V8 interns property names, and compares interned strings by address. */
function propertyName(name: string): string {
	return Object.keys({ [name]: 0 })[0];
}
