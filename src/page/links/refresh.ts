import type { Page } from '../page';
import { closest } from '../tree';

/** A page that waits longer than this is there to be read, and only reloads or logs out later. */
const MAX_DELAY_SECONDS = 10;

const REFRESH = /^\s*(\d+)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?(?:"([^"]*)"?|'([^']*)'?|(.+))/i;

/** Where a Refresh header or `<meta http-equiv="refresh">` sends the reader at once, if anywhere. */
export function refreshTarget(page: Page, header: string | undefined): string | null {
	const tags = page.named('meta').filter(
		(meta) =>
			meta.attribs['http-equiv']?.toLowerCase() === 'refresh' &&
			// One inside <noscript> leads to a page that asks for JavaScript.
			!closest(meta, ({ name }) => name === 'noscript' || name === 'template'),
	);
	const content = header ?? tags.find(({ attribs }) => 'content' in attribs)?.attribs.content;
	if (!content) return null;
	const [, delay, ...spellings] = REFRESH.exec(content) ?? [];
	const written = spellings.join('').trim();
	if (!written || !page.url || Number(delay) > MAX_DELAY_SECONDS) return null;
	const target = URL.parse(page.resolve(written) ?? '');
	if (!target?.protocol.startsWith('http')) return null;
	return target.href.split('#')[0] === page.url.split('#')[0] ? null : target.href;
}
