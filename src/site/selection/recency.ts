import { SettingError } from '../../errors';
import { siteOptions } from '../../options/site';
import { readDate } from '../../page/values/date';

const DAY_MS = 86_400_000;
const UNITS: [RegExp, number][] = [
	[/^m(in(ute)?s?)?$/, 60_000],
	[/^h((ou)?rs?)?$/, 3_600_000],
	[/^d(ays?)?$/, DAY_MS],
	[/^w(eeks?)?$/, 7 * DAY_MS],
	[/^months?$/, 31 * DAY_MS],
	[/^y(ears?)?$/, 366 * DAY_MS],
];

/** ISO 8601, from a page, a feed or a sitemap. */
export interface Dates {
	published?: string | null;
	modified?: string | null;
}

/** The moment that the option names, or null when it is empty. Throws a SettingError. */
export function readSince(typed: string, now = Date.now()): number | null {
	const text = typed.replace(/^"(.*)"$/, '$1').trim();
	if (!text) return null;
	const words = text.toLowerCase();
	const daysBack = ['today', 'yesterday'].indexOf(words);
	if (daysBack >= 0) return new Date(now - daysBack * DAY_MS).setHours(0, 0, 0, 0);
	const [, count = '1', unit] = /^(?:last\s+)?(\d+)?\s*([a-z]+)(?:\s+ago)?$/.exec(words) ?? [];
	const span = UNITS.find(([name]) => name.test(unit ?? ''))?.[1];
	if (span) return now - Number(count) * span;
	const date = /^\d{4}-\d\d-\d\d/.test(text) ? { value: text } : readDate(text, null);
	const since = 'value' in date ? Date.parse(date.value) : NaN;
	if (!Number.isNaN(since)) return since;
	const why =
		'failure' in date && date.failure === 'ambiguous'
			? 'could be either of two dates'
			: 'is not a date';
	throw new SettingError(
		siteOptions.modifiedSince.label,
		`"${text.slice(0, 60)}" ${why}. Write one such as 2026-03-31, or a span such as "24 hours".`,
	);
}

/** Null without any date. A date without a time counts until that day has ended. */
export function isRecent({ published, modified }: Dates, since: number): boolean | null {
	const moments = [published, modified]
		.map((date) => Date.parse(date ?? '') + (date?.length === 10 ? DAY_MS - 1 : 0))
		.filter((moment) => !Number.isNaN(moment));
	return moments.length === 0 ? null : Math.max(...moments) >= since;
}
