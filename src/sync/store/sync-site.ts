import { trackingOptions } from '../../options/site';
import type { Crawler } from '../../scrape/crawler';
import type { ChangeRow } from '../../site/changes/rows';
import { runCrawl } from '../../site/crawl';
import type { CrawlPlan } from '../../site/plan';
import type { Summary } from '../../site/summary';
import { chunkRows } from './chunk-rows';
import { SyncReport, type SyncResult } from './report';
import { Spool } from './spool';
import { BATCH, type PageVersion, type StoreWriter } from './store-writer';

/**
 * Crawls a site and makes the store equal to it. Nothing is written before the guard has cleared the
 * run, so until then changed pages wait in a spool. From then on pages are written as they come.
 * Removed pages go at the end, when those that take their place are there.
 *
 *     const writer = await StoreWriter.open(store, embedder);
 *     const plan = await planCrawl({ url, output: 'vectorStore', options, settings, known: writer.known });
 *     const { summary, changes } = await new SiteSync(writer, plan, 'docs').run(crawler);
 */
export class SiteSync {
	private readonly waiting = new Spool<PageVersion>();
	private readonly report = new SyncReport();
	private batch: PageVersion[] = [];

	constructor(
		private readonly writer: StoreWriter,
		private readonly plan: CrawlPlan,
		/** Marks the rows that this sync writes. */
		private readonly mark: string,
	) {}

	async run(crawler: Crawler): Promise<SyncResult> {
		let result: SyncResult | undefined;
		try {
			for await (const event of runCrawl(crawler, this.plan)) {
				if (event.kind === 'end') {
					result = await this.finish(event.summary, event.changes);
					continue;
				}
				const { state, isCleared } = event.draft!;
				const chunks = await chunkRows(event.result, this.writer.embedder.model);
				await this.waiting.add({ url: event.result.item.final_url!, state, chunks });
				if (isCleared) await this.release();
			}
		} finally {
			await this.waiting.close();
		}
		return result!;
	}

	private async release(): Promise<void> {
		for await (const version of this.waiting.drain()) {
			this.batch.push(version);
			const size = this.batch.reduce((sum, { chunks }) => sum + chunks.length, 0);
			if (size >= BATCH.chunks) await this.flush();
		}
	}

	private async flush(): Promise<void> {
		const versions = this.batch;
		this.batch = [];
		const counts = await this.writer.write(versions, this.mark);
		versions.forEach((version, at) => this.report.written(version, counts[at]));
	}

	private async finish(summary: Summary, rows: ChangeRow[]): Promise<SyncResult> {
		await this.release();
		await this.flush();
		const gone = rows.filter(({ action }) => action === 'delete').map(({ url }) => url);
		const outside = this.outsideScope(summary, rows);
		if (this.plan.acceptLargeChanges) gone.push(...outside);
		else if (outside.length > 0) summary.warnings.push(outsideWarning(outside));
		const counts = await this.writer.remove(gone);
		gone.forEach((url, at) => this.report.removed(url, counts[at]));
		await this.writer.seal(rows.filter(({ action }) => action === 'save'));
		return this.report.result(summary, rows);
	}

	/** Pages that this sync once wrote, and that its options now rule out. */
	private outsideScope({ scope, unchecked, success }: Summary, rows: ChangeRow[]): string[] {
		// A run that did not come to all its known pages cannot tell.
		if (!scope || !success || unchecked || this.plan.progress) return [];
		const seen = new Set(rows.filter(({ change }) => change).map(({ url }) => url));
		return this.writer.pagesOf(this.mark).filter((url) => !seen.has(url));
	}
}

function outsideWarning(urls: string[]): string {
	const pages = urls.length === 1 ? 'One stored page' : `${urls.length} stored pages`;
	return `${pages}, such as ${urls[0]}, can no longer be kept up to date, because of the crawl's scope or options. To delete such pages, turn on the option "${trackingOptions.acceptLargeChanges.label}" for one run.`;
}
