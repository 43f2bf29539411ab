import { createHash } from 'node:crypto';
import { Text, type ParentNode } from 'domhandler';
import type { PageLink } from '../page/links';
import type { Page } from '../page/page';
import { isElement } from '../page/tree';
import { withoutPossibleSessions } from './session-ids';

/** What a site crawl needs to know of a page, beside its item. */
export interface CrawlSignals {
	links: readonly PageLink[];
	/** The `<meta>` tags that may speak to crawlers, as `name: content`. */
	directives: string[];
	/** Equal for copies of a page, wherever they are served. Empty for a page without text. */
	fingerprint: string;
	/** Equal for pages that differ only in their numbers, as the empty months of a calendar do. */
	wording: string;
}

const UNSEEN = new Set(['script', 'style', 'template', 'link']);

/** Eleven characters that stand for a text. Stored states hold these, so the recipe is fixed. */
export function digest(text: string): string {
	return createHash('sha256').update(text).digest().toString('base64url', 0, 8);
}

export function readSignals(links: readonly PageLink[], page: Page): CrawlSignals {
	const directives: string[] = [];
	let text = '';
	let hrefs = '';
	let sources = '';
	const walk = (parent: ParentNode): void => {
		for (const node of parent.children) {
			if (node instanceof Text) text += node.data;
			if (!isElement(node) || UNSEEN.has(node.name)) continue;
			const { href, src, name, content } = node.attribs;
			// As written, since the relative links of a copy lead elsewhere than the original's.
			if (href) hrefs += `${href} `;
			if (src) sources += `${src} `;
			if (node.name !== 'meta') walk(node);
			else if (name && /no(ne|index|follow)/i.test(content)) directives.push(`${name}: ${content}`);
		}
	};
	walk(page.tree);
	return {
		links,
		directives,
		fingerprint: /\S/.test(text) ? digest(text + sources + withoutPossibleSessions(hrefs)) : '',
		wording: digest(text.replace(/\d+/g, '')),
	};
}
