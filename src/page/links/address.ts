import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import type { Element } from 'domhandler';

/** Schemes that run code, embed data or mean something only inside one browser. */
const UNUSABLE = /^(?:javascript|vbscript|livescript|data|blob|about|file|view-source):/i;

/**
 * An address as a browser resolves it, or null when it leads nowhere or is a script. With no base,
 * a relative address stays as written.
 */
export function resolveUrl(written: string, baseUrl: string | null): string | null {
	let href: string;
	try {
		href = new URL(written, baseUrl ?? undefined).href;
	} catch {
		if (baseUrl !== null) return null;
		href = written.replace(/[\t\n\r]/g, '').trim();
		if (href === '' || /^[^/?#]*:/.test(href)) return null;
	}
	return UNUSABLE.test(href) ? null : href;
}

/** A browser sends a web address's query in the page's own encoding (URL Standard, "query state"). */
export function withQueryIn(encoding: string | undefined, written: string): string {
	if (!encoding || /^(?:utf-|replacement)/.test(encoding)) return written;
	const address = written.trim().replace(/[\t\n\r]/g, '');
	if (/^(?!https?:)[a-z][a-z\d+.-]*:/i.test(address)) return written;
	return address.replace(
		/^([^?#]*\?)([^#]*)/,
		(_, start: string, query: string) =>
			start + percentEncodeAfterEncoding(encoding, query, ` "#'<>`),
	);
}

export function findBaseUrl(bases: readonly Element[], url: string | null): string | null {
	const page = url !== null && URL.canParse(url) ? url : null;
	const base = bases.find(({ attribs }) => 'href' in attribs);
	const href = base && resolveUrl(base.attribs.href, page);
	return href && /^https?:/.test(href) ? href : page;
}
