import { promisify } from 'node:util';
import { deflate, inflate } from 'node:zlib';
import { RequestContext } from '../../fetch/request-context';
import { statusFailure } from '../../fetch/status';
import type { Headers } from '../../net/headers';
import { digest } from '../../scrape/signals/crawl-signals';
import type { Crawler } from '../../scrape/crawler';
import { acceptedMarkdown, successFields, type PageItem } from '../../scrape/item';
import { failureResult, type PageResult } from '../../scrape/page-result';
import { jsonWithoutNoise } from '../../site/changes/noise/noise';
import { shapeDigest } from '../../site/changes/settings-digest';
import { conditionalHeaders, validatorsOf, type Validators } from '../../site/changes/state';
import { normalizeUrl } from '../../site/scope/normalize-url';
import { version as release } from '../../version';
import { diffInWorker } from '../diff/in-worker';
import type { PageDiff, PageVersion } from '../diff/page-diff';
import { outageIn } from './outage';
import type { Target, WatchPlan } from './plan';
import { bytesOf, MAX_STATE_BYTES } from './state';
import { failingItem, watchItem, type Commit, type Watcher, type WatchItem } from './watcher';

const NO_DIFF = `What changed cannot be said, since the trigger keeps at most ${MAX_STATE_BYTES / 2 ** 20} MB of earlier text. Give it a Selector, or spread the URLs over several triggers.`;

export interface PageMemory extends Validators {
	/** A digest of what is watched, without its noise. */
	content: string;
	/** The fingerprint of the whole page, as the site sent it. */
	source: string;
	/** Stands for the address, the request and the release that all this came from. */
	request: string;
	/** The `PageVersion`, compressed. The largest are dropped when the state is full. */
	version?: string;
}

/** Page Changed: compares each page with what the last poll saw of it. */
export class PageWatcher implements Watcher<PageMemory> {
	readonly shape: string;

	constructor(
		private readonly crawler: Crawler,
		private readonly plan: WatchPlan,
	) {
		const { schema, selectorLanguage, locale } = plan.settings;
		const records = schema ? [schema, selectorLanguage, locale] : null;
		this.shape = digest(JSON.stringify([shapeDigest(plan.job, plan.event), records]));
	}

	async check(
		target: Target,
		memory: PageMemory | undefined,
		commit: Commit<PageMemory>,
	): Promise<PageItem | null> {
		const result = await this.read(target, memory);
		if (!result) return null;
		const { item, headers, signals } = result;
		if (!item.success) return item;
		const after = versionOf(item);
		const seen = {
			...validatorsOf(headers),
			content: this.contentOf(after),
			source: signals?.fingerprints[0] ?? '',
			request: this.requestKey(new URL(item.final_url!)),
		};
		if (seen.content === memory?.content) {
			commit({ ...seen, version: memory.version ?? (await pack(after)) });
			return null;
		}
		// After an update of this package, the very same page may give other Markdown.
		if (seen.source && seen.source === memory?.source && seen.request !== memory.request) {
			commit({ ...seen, version: await pack(after) });
			return null;
		}
		const before = await unpack(memory?.version);
		const outage = before && outageIn(item, before, this.plan.job);
		if (outage) return { ...item, ...successFields(outage) };
		const diff = before && (await this.diff(before, after));
		const isChange = memory && (!diff || hasChanges(diff));
		commit({ ...seen, version: await pack(after) }, isChange ? changedItem(item, diff) : undefined);
		return null;
	}

	/** With nothing to compare, all of the page counts as added. */
	async sample(target: Target): Promise<WatchItem> {
		const { item } = (await this.read(target))!;
		if (!item.success) return failingItem(item);
		const before = { fit_markdown: '', data: item.data && [] };
		return changedItem(item, await this.diff(before, versionOf(item)));
	}

	shrink(memories: PageMemory[], maxBytes: number): void {
		let excess = bytesOf(memories) - maxBytes;
		const sizeOf = ({ version = '' }: PageMemory): number => version.length;
		for (const memory of memories.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
			if (excess <= 0) return;
			excess -= sizeOf(memory);
			delete memory.version;
		}
	}

	/** Null when the site says that the page has not changed. */
	private async read({ url, shown }: Target, memory?: PageMemory): Promise<PageResult | null> {
		const { job } = this.plan;
		const context = new RequestContext(url, job.options, this.crawler.credentials(url, job));
		const conditionsFor = (hop: URL): Headers =>
			memory?.request === this.requestKey(hop) ? conditionalHeaders(memory) : {};
		const result = await this.crawler.scrape(shown, context, job, { conditionsFor });
		if (result.kind === 'result') return result;
		const wasAsked = Object.keys(conditionsFor(context.url)).length > 0;
		return wasAsked ? null : failureResult(shown, context, statusFailure(result.status, {}), job);
	}

	private requestKey(url: URL): string {
		const { headers, cookies, render } = this.plan.job.options;
		return digest(JSON.stringify([normalizeUrl(url), headers, cookies, render, release]));
	}

	/** With a schema only the records are watched, in any order. */
	private contentOf({ fit_markdown, data }: PageVersion): string {
		const keyOf = (value: unknown): string =>
			this.plan.ignoreNoise ? jsonWithoutNoise(value) : JSON.stringify(value);
		return digest(data ? data.map(keyOf).sort().join() : keyOf(fit_markdown));
	}

	private async diff(before: PageVersion, after: PageVersion): Promise<PageDiff | null> {
		const { ignoreNoise } = this.plan;
		return await diffInWorker(this.crawler.workers, { before, after, ignoreNoise });
	}
}

const versionOf = (item: PageItem): PageVersion => ({
	fit_markdown: acceptedMarkdown(item),
	data: item.data,
});

/** The digests may differ without one, after an update that knows more noise. */
function hasChanges({ added, removed, records }: PageDiff): boolean {
	return Object.values(records ?? { added, removed }).some((list) => list.length > 0);
}

function changedItem(page: PageItem, diff: PageDiff | null): WatchItem {
	if (diff) return watchItem('changed', page, diff.markdown, { diff });
	return watchItem('changed', { ...page, warnings: [...page.warnings, NO_DIFF] }, NO_DIFF, {
		diff,
	});
}

async function pack(version: PageVersion): Promise<string> {
	return (await promisify(deflate)(JSON.stringify(version))).toString('base64');
}

/** Null for a version that was dropped or is damaged. */
async function unpack(packed = ''): Promise<PageVersion | null> {
	try {
		return JSON.parse((await promisify(inflate)(Buffer.from(packed, 'base64'))).toString());
	} catch {
		return null;
	}
}
