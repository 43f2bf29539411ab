import type { PageLink } from '../../page/links/links';

const MAX_MOVES = 10;

/**
 * A link is pending when its target has no row: it is broken, a copy, a redirect, or was not reached.
 * Nothing else would make the next run look at it, so the state of the linking page notes it.
 */
export class PendingLinks {
	private readonly dismissed = new Set<string>();
	private readonly finders = new Map<string, string>();
	private readonly moves = new Map<string, string | null>();
	/** Each page brings its own copy of a link's text, and only one is worth keeping. */
	private readonly spellings = new Map<string, string>();

	constructor(private readonly hasRow: (url: string) => boolean) {}

	/** For an address that needs no second look. */
	dismiss(key: string): void {
		this.dismissed.add(key);
	}

	/** For an archive that many pages link to. One that notes it is enough. */
	foundOn(key: string, page: string | null): void {
		if (page) this.finders.set(key, page);
	}

	/** For a permanent redirect; `to` is null when it leaves the scope. */
	moved(from: string, to: string | null): void {
		this.moves.set(from, to);
	}

	/** The links of a page, in a form that is cheap to hold until the crawl ends. */
	intern(links: readonly string[]): string[] {
		return links.map((link) => {
			if (!this.spellings.has(link)) this.spellings.set(link, link);
			return this.spellings.get(link)!;
		});
	}

	/** Null when they are too many for a state. Permanent redirects and archives are the first to be left out. */
	note(page: string, links: readonly string[], room: number): string[] | null {
		const pending = [...new Set(links)].filter((link) => !this.isSettled(link));
		if (pending.length === 0) return pending;
		const root = `${new URL(page).origin}/`;
		for (const choice of [
			pending,
			pending.filter((link) => !this.leadsToRow(link) && (this.finders.get(link) ?? page) === page),
		]) {
			if (choice.length > room / 2) continue;
			const short = choice.map((link) =>
				link.startsWith(root) ? link.slice(root.length - 1) : link,
			);
			if (short.join(' ').length <= room) return short;
		}
		return null;
	}

	/** Whether all of these links that have no row pass a test. */
	areAll(links: readonly string[], test: (key: string) => boolean): boolean {
		return links.every((link) => this.leadsToRow(link) || test(link));
	}

	private isSettled(key: string): boolean {
		return this.hasRow(key) || this.dismissed.has(key);
	}

	private leadsToRow(link: string): boolean {
		let key: string | null | undefined = link;
		for (let moves = 0; key && moves < MAX_MOVES; moves++) {
			if (this.isSettled(key)) return true;
			key = this.moves.get(key);
		}
		return key === null;
	}
}

/** The links of a note, whole again. */
export function notedLinks(page: string, note: readonly string[]): PageLink[] {
	return note.map((link) => ({
		href: link.startsWith('/') ? new URL(page).origin + link : link,
		text: '',
		nofollow: false,
	}));
}
