import { textContent } from 'domutils';
import type { Page } from '../../page/page';
import { bodyOf, isElement } from '../../page/tree';
import { parseExactly } from '../json';

export type JsonDocument = { value: unknown } | { fault: string };

/** A JSON file is a page that has nothing else in it. */
export function jsonDocument({ html, tree }: Page): JsonDocument | null {
	const { children } = bodyOf(tree);
	const isPlain = children.every((child) => isElement(child) && /^(pre|p)$/.test(child.name));
	const isRaw = /^\s*[[{]/.test(html);
	const text = (isRaw ? html : isPlain ? textContent(children) : '').trim();
	if (!/^(\{\s*["}]|\[\s*[[\]{"]|\[[\d\s,.-]+\]$)/.test(text)) return null;
	try {
		return { value: parseExactly(text) };
	} catch (error) {
		try {
			// JSON Lines has one value a line.
			return { value: text.split(/\s*\n\s*/).map(parseExactly) };
		} catch {
			return {
				fault: `The JSON is broken: ${(error as Error).message}. Open it in a browser to see what was sent.`,
			};
		}
	}
}
