import type { PageItem } from '../../../scrape/item';
import { classify, type CrawlView } from '../../../site/classify';
import type { EntryFetcher } from '../../../site/entry-fetcher';
import type { Entry } from '../../../site/frontier/queue';
import type { CrawlPlan } from '../../../site/plan';
import { pathOf } from '../../../site/scope/normalize-url';
import { siteOf } from '../../../site/scope/scope';
import { isRecent } from '../../../site/selection/recency';
import { markOf, type SiteRecord, type WaitingPage } from './site-record';

/** A page may go online some days after the date that it bears. */
const GRACE_MS = 7 * 86_400_000;

/**
 * The item of a new address, for a failure too. Null when it is no new page: an archive, a copy, a
 * redirect to a known page, one that robots or Required Phrases rule out, or an old one. A page that is
 * new is noted in the record.
 */
export async function readNewPage(
	fetcher: EntryFetcher,
	plan: CrawlPlan,
	page: WaitingPage,
	record: SiteRecord,
): Promise<PageItem | null> {
	const fetched = await fetcher.page(page.url, fetcher.request(page.url), {});
	const entry: Entry = {
		url: page.url,
		dates: page.dates,
		kind: 'page',
		depth: 1,
		parent: null,
		rank: 0,
	};
	const isOtherKnown = (url: string): boolean =>
		markOf(url) !== markOf(page.url) && record.has(url);
	const view: CrawlView = {
		options: plan.job.options,
		isInScope: (url) =>
			page.namedBy === 'feed' || siteOf(new URL(url)) === siteOf(new URL(page.url)),
		isQueuedOrDone: isOtherKnown,
		originalOf: (fingerprint) => (record.has(fingerprint) ? plan.shown : undefined),
		seedOf: () => undefined,
		reasonToLeaveOut(_entry, url, { isArchive, canonical }, { published }) {
			// What a feed names is a post, even a list of links or one with an earlier date.
			if (page.namedBy === 'feed') return null;
			if (isArchive && !plan.returnsArchives) return 'archive';
			const isVariant = canonical && pathOf(canonical) === pathOf(url) && pathOf(url) !== '/';
			if (isVariant && isOtherKnown(canonical)) return 'nothing_new';
			return isRecent({ published }, record.since - GRACE_MS) === false ? 'too_old' : null;
		},
	};
	const verdict = classify(entry, fetched, view).at(-1);
	if (verdict?.kind === 'failed')
		return verdict.result.item.acceptance ? null : verdict.result.item;
	if (verdict?.kind !== 'page') return null;
	for (const text of [verdict.url, ...(verdict.fingerprints ?? [])]) record.note(text);
	return verdict.result.item;
}
