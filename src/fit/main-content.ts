import type { Element } from 'domhandler';
import type { Block, Page } from '../page/page';

const CHROME = new Set(['nav', 'footer', 'aside', 'dialog']);

function isChrome(block: Block): boolean {
	for (let up = block.element; up; up = up.parent as Element | null) {
		if (CHROME.has(up.name)) return true;
	}
	return false;
}

/** The blocks that are not boilerplate. */
export function mainContent(page: Page): Block[] {
	const kept = page.blocks.filter((block) => !isChrome(block));
	return kept.length > 0 ? kept : page.blocks;
}
