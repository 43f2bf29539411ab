const MAX_MOVES = 10;

/**
 * A link is loose when its target has no row: it is broken, a copy, a redirect, or was not reached.
 * Nothing else would make the next run look at it, so the state of the linking page notes it.
 */
export class PendingLinks {
	private readonly dismissed = new Set<string>();
	private readonly moves = new Map<string, string | null>();
	/** Each page brings its own copy of a link's text, and only one is worth keeping. */
	private readonly spellings = new Map<string, string>();

	constructor(private readonly rows: ReadonlySet<string>) {}

	/** For an address that needs no second look. */
	dismiss(key: string): void {
		this.dismissed.add(key);
	}

	/** For a permanent redirect; `to` is null when it leaves the scope. */
	moved(from: string, to: string | null): void {
		this.moves.set(from, to);
	}

	/** The links of a page, in a form that is cheap to hold until the crawl ends. */
	keep(links: readonly string[]): string[] {
		return links.map((link) => {
			if (!this.spellings.has(link)) this.spellings.set(link, link);
			return this.spellings.get(link)!;
		});
	}

	/** Null when they are too many for a state. Permanent redirects are the first to be left out. */
	note(page: string, links: readonly string[], room: number): string[] | null {
		const loose = [...new Set(links)].filter((link) => !this.isSettled(link));
		if (loose.length === 0) return loose;
		const root = `${new URL(page).origin}/`;
		for (const choice of [loose, loose.filter((link) => !this.leadsToRow(link))]) {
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

	/** Whether a note leaves out links that redirect, so that it is not known where the page leads. */
	isPartial(note: readonly string[] | null, links: readonly string[]): boolean {
		return note !== null && note.length < new Set(links.filter((it) => !this.isSettled(it))).size;
	}

	private isSettled(key: string): boolean {
		return this.rows.has(key) || this.dismissed.has(key);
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

/** The addresses of a note, whole again. */
export function notedLinks(page: string, note: readonly string[]): string[] {
	const { origin } = new URL(page);
	return note.map((link) => (link.startsWith('/') ? origin + link : link));
}
