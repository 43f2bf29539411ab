import type { Document, Element } from 'domhandler';
import { markdownOptions, type MarkdownOptions } from '../options/markdown';
import { findBaseUrl, resolveUrl } from './address';
import type { Block } from './blocks/block';
import { readBlocks } from './blocks/reader';
import { compileSelector } from './selector';
import { bodyOf, eachElement, parseTree } from './tree';

export type { Block, BlockKind } from './blocks/block';

type Selectors = Pick<MarkdownOptions, 'includeSelectors' | 'excludeSelectors'>;

export interface Page {
	url: string | null;
	/** What relative addresses are resolved against: `<base>`, else the page's URL. */
	baseUrl: string | null;
	html: string;
	/** Never changed after parsing. */
	tree: Document;
	/** The elements that the include selectors chose, or else the body. */
	roots: Element[];
	/** Whether include selectors chose the content. */
	narrowed: boolean;
	/** The elements that the exclude selectors chose. */
	excluded: ReadonlySet<Element>;
	/** Read on first use, so that extraction and link crawls need not pay for them. */
	readonly blocks: Block[];
	warnings: string[];
	/** `resolveUrl` against this page's base, remembered. */
	resolve(written: string): string | null;
}

export function readPage(html: string, url: string | null, options: Selectors): Page {
	const tree = parseTree(html);
	const baseUrl = findBaseUrl(tree, url);
	const warnings: string[] = [];
	const excluded = new Set(selectOutermost(tree, matchers(options, 'excludeSelectors')));
	const narrowed = options.includeSelectors.length > 0;
	const chosen = narrowed ? included(tree, options, warnings) : [bodyOf(tree)];
	const roots = chosen.filter((root) => !isWithin(root, excluded));
	const addresses = new Map<string, string | null>();
	let blocks: Block[] | undefined;
	return {
		url,
		baseUrl,
		html,
		tree,
		roots,
		narrowed,
		excluded,
		warnings,
		get blocks() {
			return (blocks ??= readBlocks(roots, tree, { url, excluded }));
		},
		resolve(written) {
			let href = addresses.get(written);
			if (href === undefined) addresses.set(written, (href = resolveUrl(written, baseUrl)));
			return href;
		},
	};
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

function isWithin(element: Element, others: ReadonlySet<unknown>): boolean {
	for (let node: Element['parent'] = element; node; node = node.parent) {
		if (others.has(node)) return true;
	}
	return false;
}
