import { SettingError } from '../errors';
import type { Extraction } from '../extract/extraction';
import {
	consult,
	SELECTORS_BRIEF,
	type Chat,
	type Validation,
} from '../extract/model/conversation';
import { withSchema } from '../extract/plan';
import { mediaTypeOf } from '../page/formats';
import type { Crawler } from './crawler';
import type { PageResult } from './page-result';
import { withRecords, type Load, type RecordsJob } from './pagination';

interface Trial {
	schema: unknown;
	extraction: Extraction;
}

/** After this many pages of a site on which the model found nothing, no more is spent on it. */
const MOST_FAILED_PAGES = 3;

/** Has a model write one schema for one layout, from the first page, and runs it on all pages. */
export class SelectorWriter {
	private schema: unknown;
	private failedPages = 0;
	private lastFault = '';
	private turn: Promise<unknown> = Promise.resolve();

	constructor(
		private readonly crawler: Crawler,
		private readonly chat: Chat,
		private readonly instruction: string,
		private readonly tokens: number,
	) {}

	async read(load: Load, job: RecordsJob): Promise<PageResult> {
		// Pages take turns until one has given a schema. An error of the model's ends them all.
		const writing = this.turn.then(() =>
			this.schema || this.failedPages >= MOST_FAILED_PAGES ? null : this.write(load, job),
		);
		this.turn = writing;
		const written = await writing;
		if (written) return written;
		if (this.schema)
			return await load({ ...job, extraction: withSchema(job.extraction, this.schema) });
		const result = await load(job);
		return result.item.success ? this.unmatched(result) : result;
	}

	private async write(load: Load, job: RecordsJob): Promise<PageResult> {
		const task = { kind: 'outline', tokens: this.tokens } as const;
		const result = await load({ ...job, extraction: { ...job.extraction, task } });
		const sample = result.extraction?.sample;
		if (!result.item.success || !sample) return result;

		const brief = `${SELECTORS_BRIEF}\n\nWhat to extract: ${this.instruction}`;
		const source = { html: sample.html, url: result.item.final_url };
		const { value, fault } = await consult(this.chat, brief, { page: sample.outline }, (schema) =>
			this.tryOut(schema, source, job),
		);
		if (!value) {
			this.failedPages++;
			this.lastFault = fault!;
			return this.unmatched(result);
		}
		this.schema = value.schema;
		return withRecords(result, value.extraction.fields, value.extraction.warnings, null);
	}

	private async tryOut(
		schema: unknown,
		{ html, url }: { html: string; url: string | null },
		job: RecordsJob,
	): Promise<Validation<Trial>> {
		let plan;
		try {
			plan = withSchema(job.extraction, schema);
		} catch (error) {
			if (error instanceof SettingError) return { fault: error.message };
			throw error;
		}
		const source = { body: html, type: mediaTypeOf('text/html', ''), url };
		const trial = { options: job.options, text: 'none', extraction: plan } as const;
		const { item, extraction } = await this.crawler.readSource(source, trial);
		if (!item.success || !extraction) return { fault: item.error_message! };
		const empty = extraction.warnings.filter((warning) => warning.includes('is empty in every'));
		return { value: { schema, extraction }, fault: empty.join(' ') };
	}

	private unmatched(result: PageResult): PageResult {
		const message = `The model wrote no selectors that work on this site. Describe the records differently, or try a stronger model. Its last mistake: ${this.lastFault}`;
		return withRecords(result, { data: [] }, [], { code: 'no_match', message });
	}
}
