import { unescape } from 'node:querystring';
import type { CrawlLink } from '../../scrape/signals/references';
import { isAttachment } from '../scope/scope';

const COMMAND = /^(?:action|act|do|mode|op|task|veaction)$/i;
const TOOL =
	/^(?:(?:edit|print|export)(?:[-_]\w+|able|page|post|view|source)?|revisions?|diff|raw|backlinks?|log[-_]?in|sign[-_]?(?:in|up)|register|reply)$/i;
/** These name a site's own pages too, as `?action=info&id=7` does a product. */
const TOOL_OR_PAGE = /^(?:history|info|source|quote|report|share|e?mail|recent|media)$/i;
const VIEW = /^(?:oldid|diff|rev|printable|print|replytocom|share|redlink)$/i;

/** Whether a link edits, prints or shares a page, or shows its history, and so has no content of its own. */
export function isToolLink(url: URL, { rel = '' }: Partial<CrawlLink>, from: string): boolean {
	if (/\b(?:edit|attachment)\b/.test(rel)) return !isAttachment(url.href);
	if (!url.search) return false;
	// Alone and on another path, `?action=history` may well be a museum's past.
	const isAboutPage = url.searchParams.size > 1 || from.split('?')[0] === url.origin + url.pathname;
	for (const [name, value] of isAboutPage ? url.searchParams : []) {
		const isOwnPath = url.searchParams.size > 1 || url.pathname.length > 1;
		if (VIEW.test(name)) return true;
		if (!isOwnPath || !COMMAND.test(name)) continue;
		if (TOOL.test(value) || (TOOL_OR_PAGE.test(value) && actsOn(url, name, from))) return true;
	}
	return false;
}

/** Whether the address, without its command, is that of the page on which it stands, or names it. */
function actsOn(url: URL, command: string, from: string): boolean {
	const page = new URL(from);
	const rest = [...url.searchParams].filter(([name]) => name !== command);
	const isSame =
		url.pathname === page.pathname &&
		(rest.length === 0
			? !page.search
			: rest.some(([name, value]) => page.searchParams.get(name) === value));
	return isSame || isAboutItsPage(url.href, from);
}

/** Whether a link's address names the page that it stands on, as `/login?next=/a` and `/cite/a` do on `/a`. */
export function isAboutItsPage(key: string, from: string): boolean {
	const name = plain(/([^/?#=]{3,})\/?$/.exec(from.slice(from.indexOf('/', 8)))?.[1] ?? '');
	if (!name || key.startsWith(from)) return false;
	const [, query = ''] = key.split('?', 2);
	return query
		.split('&')
		.some((pair) => plain(pair).replace(/\/$/, '').split(/[=/:]/).at(-1) === name);
}

const plain = (text: string): string => unescape(text).replace(/[+_]/g, ' ');
