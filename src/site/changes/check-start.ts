import { accessFailure } from '../classify';
import type { EntryFetcher } from '../entry-fetcher';
import type { CrawlPlan } from '../plan';
import { normalizeUrl } from '../scope/normalize-url';
import type { Scope } from '../scope/scope';
import type { StartPage } from '../scope/start-url';
import { startFailed, startLeadsAway } from './guard';
import { isMove, rowsWithin, startRedirectOf, type StartRedirect } from './start-redirect';

/**
 * The start URL decides the scope, so a site that has known pages is not crawled from one that
 * failed or leads astray: that throws a SuspectRunError. Gives the redirect of a site that has moved.
 */
export async function checkStart(
	fetcher: EntryFetcher,
	{ known, shown, acceptLargeChanges }: CrawlPlan,
	{ fetched: { request, result }, root }: StartPage,
	scope: Scope,
): Promise<StartRedirect | null> {
	if (!known) return null;
	const redirect = startRedirectOf(request, root, known);
	const rows = redirect
		? rowsWithin(redirect, known)
		: [...known.on((host) => scope.isOnSite(host))].filter(([url]) => scope.hasPath(url));
	if (rows.length === 0) return redirect;
	if (result.kind === 'result' && accessFailure(result)) {
		const isRetryable = result.failure?.retryable === true;
		// Some sites have never had a page at their root, and are found through their sitemap.
		const hasAnswered = redirect || root.isSitemap || rows.some(([, it]) => it.state?.depth === 0);
		const neverAnswered = !hasAnswered && !known.get(request.url) && result.item.status === 404;
		if (isRetryable || !(acceptLargeChanges || neverAnswered)) {
			throw startFailed(shown, rows.length, result.item.error_message!, isRetryable);
		}
	}
	if (!redirect || acceptLargeChanges) return redirect;
	if (await isMove(fetcher, redirect, request, root, known)) return redirect;
	throw startLeadsAway(shown, rows.length, normalizeUrl(request.url));
}
