import { accessFailure } from '../classify';
import type { EntryFetcher } from '../entry-fetcher';
import type { CrawlPlan } from '../plan';
import { normalizeUrl } from '../scope/normalize-url';
import type { StartPage } from '../scope/start-url';
import { startFailed, startLeadsAway } from './guard';
import type { KnownPage } from './known-pages';
import { isMove, rowsWithin, type StartRedirect } from './start-redirect';

/**
 * The start URL decides the scope, so a site that has known pages is not crawled from one that
 * failed or leads astray: that throws a SuspectRunError.
 */
export async function checkStart(
	fetcher: EntryFetcher,
	plan: CrawlPlan,
	{ fetched: { request, result }, root }: StartPage,
	redirect: StartRedirect | null,
	rowsInScope: Iterable<[string, KnownPage]>,
): Promise<void> {
	const { shown, acceptLargeChanges } = plan;
	const known = plan.known!;
	const rows = redirect ? rowsWithin(redirect, known) : [...rowsInScope];
	if (rows.length === 0) return;
	if (result.kind === 'result' && accessFailure(result)) {
		const isRetryable = result.failure?.retryable === true;
		// Some sites have never had a page at their root, and are found through their sitemap.
		const hasAnswered = redirect || root.isSitemap || rows.some(([, it]) => it.state?.depth === 0);
		const neverAnswered = !hasAnswered && !known.get(request.url) && result.item.status === 404;
		if (isRetryable || !(acceptLargeChanges || neverAnswered)) {
			throw startFailed(shown, rows.length, result.item.error_message!, isRetryable);
		}
	}
	if (!redirect || acceptLargeChanges) return;
	if (await isMove(fetcher, redirect, request, root, known)) return;
	throw startLeadsAway(shown, rows.length, normalizeUrl(request.url));
}
