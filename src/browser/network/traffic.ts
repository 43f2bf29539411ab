import type { PageRequest } from './intercept';

/** What the content can depend on. */
const TELLING = /^(?:Document|Script|XHR|Fetch|EventSource|Other)$/;
/** An address that was asked this often since the content last grew is being polled. */
const POLLS = 2;
const FAULTS_NAMED = 3;

interface Watched extends Pick<PageRequest, 'url' | 'type'> {
	/** From a frame of another origin, such as an advertisement, which is not read. */
	isAside?: boolean;
}

/** What a page has asked for and still waits for. */
export class Traffic {
	/** Requests under way that are not polls. */
	awaited = 0;
	polls = 0;
	openSockets = 0;
	/** When the last request that was not a poll ended. */
	newsAt = performance.now();
	endedAt = performance.now();
	private rounds = new Map<string, number>();
	private readonly faults = new Map<string, string>();

	async during<T>({ url, type, isAside }: Watched, work: Promise<T>): Promise<T> {
		if (!TELLING.test(type)) return await work;
		const { rounds } = this;
		const times = rounds.get(addressOf(url)) ?? 0;
		const counter = !isAside && (times < POLLS || type === 'Document') ? 'awaited' : 'polls';
		this[counter]++;
		try {
			return await work;
		} finally {
			this[counter]--;
			// Requests that set out together, as to one GraphQL address, are a single round.
			rounds.set(addressOf(url), Math.max(times + 1, rounds.get(addressOf(url)) ?? 0));
			this.endedAt = performance.now();
			if (counter === 'awaited') this.newsAt = this.endedAt;
		}
	}

	/** The content grew, or the user acted, so what the page asks for next is worth waiting for. */
	renew(): void {
		this.rounds = new Map();
		this.newsAt = performance.now();
	}

	/** `fault` is null for a request that succeeded, perhaps at a later try. */
	note({ url, type, isAside }: Watched, fault: string | null): void {
		if (!fault) this.faults.delete(addressOf(url));
		else if (TELLING.test(type) && type !== 'Other' && !isAside)
			this.faults.set(addressOf(url), fault);
	}

	warnings(): string[] {
		if (this.faults.size === 0) return [];
		const named = [...this.faults].slice(0, FAULTS_NAMED).map(([url, why]) => `${url} (${why})`);
		const more = this.faults.size - named.length;
		const list = named.join(', ') + (more > 0 ? ` and ${more} more` : '');
		return [
			`Parts of the page may be missing, because these of its requests failed: ${list}. If something is missing, try again later.`,
		];
	}
}

/** Without the query, which may hold a token or the time. */
function addressOf(url: URL): string {
	return url.origin + url.pathname.slice(0, 200);
}
