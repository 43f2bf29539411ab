import type { Problem } from '../../errors';
import { countLosses, isValidIn } from './decode';
import type { Page } from '../page';
import { textOf } from '../text';

/** A stray byte is rarer than this. The accents of any language are more frequent. */
const TOLERATED_SHARE = 1 / 1000;

/**
 * What is wrong with text that has bytes which its encoding lacks: a problem when its letters are
 * lost throughout, a warning for a few strays. `body` is text if a browser has rendered the bytes.
 */
export function garbling(
	page: Page,
	body: Uint8Array | string,
): { problem?: Problem; warning?: string } {
	const { encoding } = page.file;
	if (!encoding || !page.html.includes('\ufffd')) return {};
	if (typeof body !== 'string' && isValidIn(body, encoding)) return {};
	const text = page.roots.map(textOf).join(' ');
	const { lost, read } = countLosses(text);
	if (lost === 0) return {};
	const what = `${lost} of its characters ${lost === 1 ? 'is' : 'are'} not valid ${encoding}`;
	// In the encodings of East Asia most wrong bytes make some character, so only UTF-8's count as read.
	if ((encoding === 'utf-8' && lost <= read) || lost < text.length * TOLERATED_SHARE) {
		return {
			warning: `The text is damaged: ${what}, and shown as \ufffd. If that matters, ask the site's owner to correct it, or save the file as UTF-8.`,
		};
	}
	const message = `The text cannot be decoded: ${what}, so it is probably in another encoding than it declares. Ask the site's owner to correct that, or save the file as UTF-8.`;
	return { problem: { code: 'unsupported_type', message } };
}
