/** Folders and parameters under which sites gather the teasers of other pages. */
const GATHERING =
	'tags?|tagged|labels?|keywords?|schlagwort|schlagworte|etiquettes?|etiquetas?|tegi?|authors?|autor(?:en|es)?|auteurs?|autore|archives?|archiv[oei]?s?|arquivos?|archief|search|suche|recherche|buscar|zoeken|genindex[\\w-]*|[\\w-]*modindex|sitemap|allpages|contents|toc|index-all|a-z|bookindex';
/** A page of these often has a text of its own, or they name ordinary pages too. */
const SECTION =
	'(?:product[-_])?categor(?:y|ies|ie|ias?)|kategor(?:ie|ien|ia|i)|rubri[kq]\\w*|cat|topics|series';
const PAGE = 'page|paged|seite|pagina|pg';
const SOURCE = '_sources|_modules|src|src-html|sources?';

const segmentOf = (words: string): RegExp =>
	new RegExp(`/(${words})(?=[/:?#]|\\.\\w+(?:[?#]|$)|$)`, 'i');
const parameterOf = (words: string): RegExp => new RegExp(`[?&](${words})=[^&]`, 'i');

const HINTS = [
	[
		'paging',
		new RegExp(`/(${PAGE})[/-]?\\d+/?(?:[?#]|$)|[?&](${PAGE}|start|offset)=\\d+(?:&|$)`, 'i'),
	],
	['gathering', segmentOf(GATHERING)],
	// Elsewhere `q` holds a page's path, and `s` a session.
	['gathering', /[?&](tag|author|s|q|search)=(?![\da-f]{16})[^&/%]+(?:&|$)/i],
	['gathering', /\/(?:19|20)\d\d(?:\/\d\d?){0,2}\/?(?:index\.\w+)?$/],
	['section', segmentOf(SECTION)],
	['section', parameterOf('cat|category')],
	['source', segmentOf(SOURCE)],
	['source', /(_source)\.html$/],
] as const;

export interface ArchiveHint {
	kind: (typeof HINTS)[number][0];
	/** The part of the address that gives the hint. Empty for a date. */
	word: string;
	/** Whether the address goes on after that part, as `/tags/tea` does and `/tags` does not. */
	isBelow: boolean;
}

/** What an address suggests. Only the page itself can show that it is an archive. */
export function archiveHint(address: string): ArchiveHint | null {
	const path = address.replace(/^\w+:\/\/[^/]*/, '');
	for (const [kind, pattern] of HINTS) {
		const match = pattern.exec(path);
		if (!match) continue;
		const word = (match[1] ?? match[2] ?? '').toLowerCase().replace(/-.*/, '');
		return { kind, word, isBelow: path.length > match.index + match[0].length + 1 };
	}
	return null;
}
