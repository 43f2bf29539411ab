import type { CrawlSignals } from '../../scrape/signals/crawl-signals';
import { normalizeUrl, webUrl } from '../scope/normalize-url';
import { versionsOffered } from './versions';

const LANGUAGE = 'language ';
const MAX_MARKS = 50_000;
const [OTHER, OWN] = [0, 1];

const primary = (tag: string): string => tag.toLowerCase().split(/[-_]/)[0];

/** Keeps a crawl to the language and version of its start, once the site shows that it has others. */
export class Editions {
	private language: string | undefined;

	constructor(
		/** Marks of addresses, each `OWN` or `OTHER`: folders, parameters, endings and whole addresses. */
		private readonly marks: Map<string, number>,
		/** The folder of the start, which is never another edition's. */
		private readonly home: string,
		private readonly isRead: (url: string) => boolean,
	) {
		this.language = [...marks.keys()].find((it) => it.startsWith(LANGUAGE))?.slice(LANGUAGE.length);
	}

	get hasOthers(): boolean {
		return [...this.marks.values()].includes(OTHER);
	}

	isOther(url: string): boolean {
		if (this.marks.size === 0) return false;
		const [path, query = ''] = url.split('#')[0].split('?', 2);
		const marks = [url, ...query.split('&').map((pair) => `?${pair}`), endingOf(path)];
		for (let end = path.length; end > 8; end = path.lastIndexOf('/', end - 1)) {
			marks.push(`${path.slice(0, end)}/`);
		}
		return marks.map((mark) => this.marks.get(mark)).find((it) => it !== undefined) === OTHER;
	}

	/** `leads` says that the page's language may become the crawl's, if that is not yet known. */
	learn(url: string, signals: CrawlSignals, isStart: boolean, leads: boolean): void {
		if (this.isOther(url)) return;
		const alternates = signals.alternates.flatMap(({ href, language, isInText }) => {
			// Some systems state the language on every link to a page of theirs.
			const isPlainLink = isInText && primary(language) === primary(signals.language ?? '');
			const address = !isPlainLink && webUrl(href);
			return address ? [{ url: normalizeUrl(address), language }] : [];
		});
		const selves = alternates.filter((it) => it.url === url).map((it) => it.language);
		const language = selves[0] ?? signals.language?.toLowerCase();
		const ownMark = language && markOf(url, language);
		if (!this.language && language && (isStart || (leads && ownMark))) {
			this.language = language;
			this.set(LANGUAGE + language, OWN);
		}
		const isTranslation = this.language
			? language !== undefined && primary(language) !== primary(this.language)
			: alternates.some((it) => it.url !== url && this.isRead(it.url));
		if (isTranslation && !isStart) {
			// Templates declare the wrong language too often to go by that alone.
			if (ownMark) this.set(ownMark, OTHER, this.home);
		} else if (language === this.language || selves.length === 0) {
			this.learnTranslations(url, alternates, selves);
		}
		for (const { own, others } of versionsOffered(url, signals.links, isStart)) {
			if (others.some((folder) => this.marks.has(folder))) continue;
			if (own) this.set(own, OWN);
			for (const folder of others) this.set(folder, OTHER);
		}
	}

	private learnTranslations(
		url: string,
		alternates: { url: string; language: string }[],
		selves: string[],
	): void {
		const own = this.language;
		if (!own) return;
		const ownMark = markOf(url, own);
		if (ownMark) this.set(ownMark, OWN);
		// A page that names itself as en-us has its en-gb twin for another edition.
		const isOwn = (language: string): boolean =>
			selves.length > 0 ? selves.includes(language) : primary(language) === primary(own);
		// One address may serve several languages.
		const shared = new Set(alternates.filter((it) => isOwn(it.language)).map((it) => it.url));
		for (const alternate of alternates) {
			if (alternate.url === url || shared.has(alternate.url)) continue;
			// Whatever stands before the same path names the edition: `/uk/`, or nothing for a default one.
			const rest = url.slice(ownMark?.endsWith('/') ? ownMark.length : url.indexOf('/', 8) + 1);
			const folder = alternate.url.slice(0, alternate.url.length - rest.length);
			const isTwin = folder.endsWith('/') && folder + rest === alternate.url;
			this.set(
				markOf(alternate.url, alternate.language) ?? (isTwin ? folder : alternate.url),
				OTHER,
				url,
			);
		}
	}

	/** The first word on a mark holds. `keep` is an address that must not become another edition's. */
	private set(mark: string, side: number, keep?: string): void {
		if (this.marks.has(mark) || this.marks.size >= MAX_MARKS) return;
		this.marks.set(mark, side);
		if (keep && this.isOther(keep)) this.marks.delete(mark);
	}
}

/** The part of an address that names this language: a folder, a subdomain, a parameter or an ending. */
function markOf(url: string, language: string): string | null {
	const names = (word = ''): boolean =>
		/^[a-z]{2,3}(?:[-_][a-z]{2,4})?$/i.test(word) && primary(word) === primary(language);
	const [path, query = ''] = url.split('#')[0].split('?', 2);
	const parts = path.split('/');
	const place = parts.findIndex((part, at) => at > 2 && names(part));
	if (place > 0) return `${parts.slice(0, place + 1).join('/')}/`;
	if (names(parts[2].split('.')[0])) return `${parts.slice(0, 3).join('/')}/`;
	const pair = query.split('&').find((it) => names(it.split('=')[1]));
	if (pair) return `?${pair}`;
	return names(endingOf(path).slice(1)) ? endingOf(path) : null;
}

/** `.de` of `intro.de.html` and of `intro.html.de`. */
function endingOf(path: string): string {
	const [, before, after] = /(\.[\w-]+)\.html?$|\.html?(\.[\w-]+)$/.exec(path) ?? [];
	return before ?? after ?? '';
}
