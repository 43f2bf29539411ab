import { createHash } from 'node:crypto';
import { digest } from '../../scrape/signals/crawl-signals';
import type { PageItem } from '../../scrape/item';
import { jsonWithoutNoise, withoutNoiseInSlices } from './noise/noise';

/** Digests of what a workflow would store of a page: not its menus, nor its footer's timestamp. */
export interface ContentDigests {
	/** Without the noise. States hold this one. */
	steady: string;
	/** With it, as the states of 0.1.0 have it. For a page without noise the two are equal. */
	exact: string;
}

export async function contentDigests({
	acceptance,
	raw_markdown,
	fit_markdown,
	data,
}: PageItem): Promise<ContentDigests> {
	const whole = acceptance?.accepted === 'raw' ? String(raw_markdown) : '';
	const digestOf = (fit: string, rest: string): string =>
		digest(createHash('sha256').update(fit).digest('hex') + rest);
	return {
		steady: digestOf(
			await withoutNoiseInSlices(fit_markdown),
			(await withoutNoiseInSlices(whole)) + jsonWithoutNoise(data),
		),
		exact: digestOf(fit_markdown, whole + (JSON.stringify(data) ?? '')),
	};
}
