import type { Document, Element } from 'domhandler';
import { markdownOptions, type MarkdownOptions } from '../options/markdown';
import { findBaseUrl, resolveUrl, withQueryIn } from './links/address';
import type { Block } from './blocks/block';
import { readBlocks } from './blocks/block-reader';
import { pageNumberOf } from './blocks/page-numbers';
import { unmaskAddress } from './links/masked-addresses';
import { compileSelector } from './selector';
import { specimen } from './specimens';
import { applyStyleSheets } from './display/style-sheets';
import { bodyOf, closest, eachElement, parseTree } from './tree';

export type { Block, BlockKind } from './blocks/block';

type Selectors = Pick<MarkdownOptions, 'includeSelectors' | 'excludeSelectors'>;

/** What is known of a page that was a file. */
export interface FileFacts {
	/** Tells an uploaded file from all others. */
	key?: string;
	/** Whether the HTML was made from pages, slides or sheets, and says which. */
	paged?: boolean;
	/** What the text was decoded from, in which the queries of its links are sent too. */
	encoding?: string;
	/** Set for any format but a web page: the file's name without its ending, which may be empty. */
	name?: string;
}

/** One page, parsed. A class, since a getter in an object literal keeps V8 from freeing it early. */
export class Page {
	/** Without NUL, which browsers do not show and PostgreSQL refuses. */
	readonly html: string;
	/** Never changed after parsing. */
	readonly tree: Document;
	/** What relative addresses are resolved against: `<base>`, else the page's URL. */
	readonly baseUrl: string | null;
	/** The elements that the include selectors chose, or else the body. */
	readonly roots: Element[];
	/** Whether include selectors chose the content. */
	readonly narrowed: boolean;
	/** The elements that the exclude selectors chose. */
	readonly excluded: ReadonlySet<Element>;
	readonly warnings: string[] = [];
	private readonly elements: Element[] = [];
	private readonly addresses = new Map<string, string | null>();
	private read: Block[] | null = null;

	constructor(
		html: string,
		readonly url: string | null,
		options: Selectors,
		readonly file: FileFacts = {},
	) {
		this.html = html.replaceAll('\0', '');
		this.tree = parseTree(this.html);
		eachElement(
			this.tree,
			specimen((element: Element) => {
				if (element.name === 'a' || element.name === 'span') unmaskAddress(element);
				this.elements.push(element);
			}),
		);
		applyStyleSheets(this.named('style'), this.elements);
		this.baseUrl = findBaseUrl(this.named('base'), url);
		this.excluded = new Set(selectOutermost(this.tree, matchers(options, 'excludeSelectors')));
		this.narrowed = options.includeSelectors.length > 0;
		const chosen = this.narrowed
			? included(this.tree, options, this.warnings)
			: [bodyOf(this.tree)];
		this.roots = chosen.filter((root) => !closest(root, (outer) => this.excluded.has(outer)));
	}

	/** Read on first use, so that extraction and link crawls need not pay for them. */
	get blocks(): Block[] {
		if (this.read) return this.read;
		this.read = readBlocks(this.roots, this.tree, this);
		if (this.file.paged) for (const block of this.read) block.page = pageNumberOf(block.element);
		return this.read;
	}

	/** The elements with one of these tags, in page order. */
	named(...names: string[]): Element[] {
		const { elements } = this;
		const found: Element[] = [];
		for (let at = 0; at < elements.length; at++) {
			const { name } = elements[at];
			for (let other = 0; other < names.length; other++)
				if (name === names[other]) found.push(elements[at]);
		}
		return found;
	}

	/** `resolveUrl` against this page's base, remembered. */
	readonly resolve = (written: string): string | null => {
		let href = this.addresses.get(written);
		if (href === undefined) {
			href = resolveUrl(withQueryIn(this.file.encoding, written), this.baseUrl);
			this.addresses.set(written, href);
		}
		return href;
	};
}

export function readPage(
	html: string,
	url: string | null,
	options: Selectors,
	file?: FileFacts,
): Page {
	return new Page(html, url, options, file);
}

/** Throws a `SettingError` for a bad selector, so that it can be reported before any request. */
export function checkMarkdownOptions(options: Selectors): void {
	matchers(options, 'includeSelectors');
	matchers(options, 'excludeSelectors');
}

type Matcher = (element: Element) => boolean;

function matchers(options: Selectors, name: keyof Selectors): Matcher[] {
	return options[name].map((selector) => compileSelector(selector, markdownOptions[name].label));
}

function included(tree: Document, options: Selectors, warnings: string[]): Element[] {
	const tests = matchers(options, 'includeSelectors');
	tests.forEach((test, place) => {
		if (selectOutermost(tree, [test]).length > 0) return;
		const { label } = markdownOptions.includeSelectors;
		warnings.push(`${label}: "${options.includeSelectors[place]}" matches nothing on this page.`);
	});
	return selectOutermost(tree, tests);
}

function selectOutermost(tree: Document, tests: Matcher[]): Element[] {
	const found: Element[] = [];
	if (tests.length === 0) return found;
	eachElement(tree, (element) => {
		if (!tests.some((test) => test(element))) return element.name !== 'template';
		found.push(element);
		return false;
	});
	return found;
}
