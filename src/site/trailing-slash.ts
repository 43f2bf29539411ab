import pLimit from 'p-limit';
import type { FetchRules } from '../fetch/fetcher';
import { withDeadline } from '../net/abort';

const PROOFS = 2;
const TRIAL_MS = 1000;

/** Fetches a page, at first as if its address had redirected to `folder`, when that is given. */
type Fetch<Result> = (rules: FetchRules, folder?: URL) => Promise<Result>;

/** Spares a request for each page on a site whose links all redirect to themselves with a slash. */
export class TrailingSlash<Result> {
	/** Below 0 once the site has answered such an address as it is. */
	private proofs = 0;
	private trialsLeft = PROOFS + 1;
	private readonly trials = pLimit(1);

	/** `hopsOf` counts the redirects that led to a page, and is null when there was no page. */
	constructor(private readonly hopsOf: (result: Result) => number | null) {}

	async fetch(url: string, rules: FetchRules, fetch: Fetch<Result>): Promise<Result> {
		if (!/^[^?#]*\/[^/.?#]+$/.test(url)) return await fetch(rules);
		let fetching: Promise<Result> | undefined;
		// The first few go one by one, since each shows what to do with the others.
		await this.trials(async () => {
			if (this.proofs < 0 || this.trialsLeft-- <= 0) return;
			const shown = new Promise<unknown>((done) => {
				(fetching = this.attempt(url, rules, fetch, done)).then(done, done);
			});
			await withDeadline(TRIAL_MS, Error, undefined, () => shown).catch(() => {});
		});
		return await (fetching ?? this.attempt(url, rules, fetch));
	}

	private async attempt(
		url: string,
		rules: FetchRules,
		fetch: Fetch<Result>,
		onRedirect?: (target: URL) => void,
	): Promise<Result> {
		const folder = new URL(`${url}/`);
		if (this.proofs >= PROOFS && rules.mayFollow?.(folder, 301)) {
			const guessed = await fetch(rules, folder);
			if (this.hopsOf(guessed) === 1) return guessed;
		}
		const mayFollow = (target: URL, status: number): boolean => {
			if (target.href === folder.href) this.proofs++;
			onRedirect?.(target);
			return rules.mayFollow?.(target, status) ?? true;
		};
		const result = await fetch({ ...rules, mayFollow });
		if (this.hopsOf(result) === 0) this.proofs = -Infinity;
		return result;
	}
}
