import type { Document, Element } from 'domhandler';
import { textContent } from 'domutils';
import { eachElement, isText } from '../../page/tree';
import { NOTICE } from './notices';

const RUNS = /^(?:|module|.*(?:java|ecma)script|text\/babel)$/i;
const COUNTER = /analytics|gtag|gtm|pixel|track|stats|matomo|plausible|dataLayer|_paq|_gaq|fbq/i;
/** These do nothing until another script calls them. */
const LIBRARY = /(?:jquery[\d.-]*|bootstrap(?:\.bundle)?\.min|popper|modernizr)(?:\.min)?\.js/i;
const USER_EVENT = 'click|submit|change|input|key\\w+|mouse\\w+|focus|blur';
const HANDLER = new RegExp(
	`(?:addEventListener|\\.on)\\(\\s*['"\`](?:${USER_EVENT})['"\`]|\\.on(?:${USER_EVENT})\\s*=|\\.(?:click|submit)\\((?!\\))`,
	'g',
);
const WRITES_TEXT =
	/\.(?:(?:inner|outer)HTML|textContent|innerText)\s*\+?=(?!=)|\.(?:insertAdjacent(?:HTML|Text)|createTextNode|attachShadow|html|load|render|mount)\(|\.text\((?!\))/;
/** These are also how one script brings in another. */
const INSERTS =
	/\.(?:append(?:Child)?|prepend|insertBefore|replace(?:Children|With))\(|document\.write/;
const LOADS_SCRIPT = /\.src\s*=|(?:<|%3C)scr/i;
const WRITES_PAGE =
	/document\.(?:write|body\.(?:inner|text|append|prepend|insert|replace))|['"`]body['"`]\)\.(?:inner|html|append)/;
const LEAVES = /\blocation(?:\.href)?\s*=(?!=)|\blocation\.(?:replace|assign)\(/;
const LOOKUP =
	/(?:getElements?By\w{2,9}|querySelector(?:All)?|\$|jQuery|customElements\.define)\(\s*['"`]([^'"`]{1,100})|(?<![\w.-])(\w+)\.(?:inner|text|append|insert|replace|attach)/g;
/** A longer script is a bundle, which holds every word. */
const LONGEST_READ = 50_000;

/** What a page's scripts appear to do when it loads, judged without running them. */
export class Scripts {
	any = false;
	/** Whether one is a file or bundle of the site's own, which may do anything. */
	own = false;
	/** Whether one is more than a counter. */
	active = false;
	writesPage = false;
	leaves = false;
	/** Whether a `<noscript>` asks for them, as it does on many a static page too. */
	demanded = false;
	/** The ids, classes and tags that inline scripts look up, and those of scripts that write. */
	private readonly sought = new Set<string>();
	private readonly written = new Set<string>();

	constructor(tree: Document) {
		eachElement(tree, (element) => {
			const { name, attribs } = element;
			const [source] = element.children;
			if (name === 'body' && attribs.onload) this.readInline(attribs.onload);
			if (name === 'noscript') this.demanded ||= NOTICE.test(textContent(element).slice(0, 500));
			if (name !== 'script' || !RUNS.test(attribs.type?.trim() ?? '')) return;
			if (attribs.src) this.readFile(attribs.src);
			else if (isText(source)) this.readInline(source.data);
		});
	}

	seeks({ name, attribs: { id } }: Element): boolean {
		return this.sought.has(id) || (name.includes('-') && this.sought.has(name));
	}

	writesTo({ name, attribs: { id, class: classes = '' } }: Element): boolean {
		return [id, name, ...classes.split(/\s+/)].some((word) => this.written.has(word));
	}

	private readFile(src: string): void {
		this.any = true;
		if (!COUNTER.test(src) && !LIBRARY.test(src)) this.own = this.active = true;
	}

	private readInline(whole: string): void {
		this.any = true;
		if (whole.length > LONGEST_READ || /\bimport\s*[\w({*'"]/.test(whole)) this.readFile('');
		const source = withoutYear(withoutHandlers(whole.slice(0, LONGEST_READ)));
		const writes = WRITES_TEXT.test(source) || (INSERTS.test(source) && !LOADS_SCRIPT.test(source));
		this.leaves ||= LEAVES.test(source);
		if (!writes && COUNTER.test(source)) return;
		this.active = true;
		this.writesPage ||= writes && WRITES_PAGE.test(source);
		for (const [, selector, global] of source.matchAll(LOOKUP)) {
			for (const word of (selector ?? global).match(/[\w-]+/g) ?? []) {
				this.sought.add(word);
				if (writes) this.written.add(word);
			}
		}
		// An id may be handed to a function that does the looking up.
		for (const [, word] of source.matchAll(/['"`]#?([\w-]+)['"`]/g)) this.sought.add(word);
	}
}

/** Many a static page writes the year beside its copyright sign. */
function withoutYear(source: string): string {
	const isYear = (statement: string): boolean =>
		statement.length < 200 && statement.includes('getFullYear');
	return source
		.split(/[;\n]/)
		.filter((statement) => !isYear(statement))
		.join(';');
}

/** Drops the code that runs only once somebody clicks or types. */
function withoutHandlers(source: string): string {
	let kept = '';
	let end = 0;
	for (const { index } of source.matchAll(HANDLER)) {
		if (index < end) continue;
		kept += source.slice(end, index);
		end = statementEnd(source, index);
	}
	return kept + source.slice(end);
}

function statementEnd(source: string, start: number): number {
	let depth = 0;
	for (let place = start; place < source.length; place++) {
		const character = source[place];
		if ('({['.includes(character)) depth++;
		else if (')}]'.includes(character)) depth--;
		if (depth < 0 || (depth === 0 && ';\n'.includes(character))) return place;
	}
	return source.length;
}
