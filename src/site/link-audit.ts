import { webUrl } from './scope/normalize-url';
import type { Scope } from './scope/scope';
import type { SitePage, Verdict } from './verdict';

const MAX_PLACES = 1000;

/** Holds a crawl's broken links back until every page that has one of them is known. */
export class LinkAudit {
	/** For each address, the pages that point to it. Null once it is known to work. */
	private readonly places = new Map<string, Set<string> | null>();
	private readonly broken: [string, SitePage][] = [];

	constructor(private readonly scope: Scope) {}

	record({ kind, url, links = [], images = [] }: Verdict): void {
		if (kind === 'page' || kind === 'duplicate') this.places.set(url, null);
		for (const target of [...links.map(({ href }) => href), ...images].map(webUrl)) {
			const key = target ? this.scope.keyOfLink(target) : '';
			if (!this.places.has(key)) this.places.set(key, new Set());
			const places = this.places.get(key);
			if (places && places.size < MAX_PLACES) places.add(url);
		}
	}

	hold(page: SitePage, url: string): void {
		this.broken.push([url, page]);
	}

	*release(): Generator<SitePage> {
		for (const [url, page] of this.broken) {
			const places = [...(this.places.get(url) ?? [])];
			yield { ...page, found_on: [...new Set([page.parent_url ?? [], places].flat())] };
		}
	}
}
