import { PageError, SettingError } from '../../errors';
import { planExtraction } from '../../extract/plan';
import { readUrl, withoutPassword } from '../../net/url';
import { resolveOptions, type OptionValues } from '../../options/definition';
import { siteSchemaOptions } from '../../options/site';
import { triggerOptions, triggerParameters } from '../../options/trigger';
import { digest } from '../../scrape/signals/crawl-signals';
import { checkOptions, type Job } from '../../scrape/job';
import { normalizeUrl } from '../../site/scope/normalize-url';

export const MAX_URLS = 1000;

/** A list as it is pasted from a mail or a sheet: with commas, on one line, or with bullets. */
const BETWEEN_URLS = /[,;]\s+|[,;\s]+(?=https?:\/\/)|[,;]$/i;
const BULLET = /^(?:[-*•]|\d+[.)])(?:\s+|$)/;

/** One of the URLs that the user gave. */
export interface Target {
	url: URL;
	/** As items show it. */
	shown: string;
	/** Stands for it in the state, which so holds no password. */
	key: string;
}

export interface WatchPlan
	extends OptionValues<typeof triggerOptions>,
		Pick<OptionValues<typeof triggerParameters>, 'event'> {
	targets: Target[];
	job: Job;
	/** As they were given, for a crawl's own plan. */
	settings: Record<string, unknown>;
}

/** Checks every setting, so that a mistake is a SettingError before any request. */
export function planWatch(settings: Record<string, unknown>): WatchPlan {
	const { event, urls, selector } = resolveOptions(triggerParameters, settings);
	const { schema } = resolveOptions(siteSchemaOptions, settings);
	const options = checkSelector({ ...settings, ...(selector && { includeSelectors: [selector] }) });
	const extraction = schema ? planExtraction({ ...settings, method: 'schema', schema }) : undefined;
	return {
		event,
		targets: readTargets(urls),
		job: { options, text: 'markdown', extraction, signals: { images: false } },
		settings,
		...resolveOptions(triggerOptions, settings),
	};
}

/** The selector is checked as the option that it stands for, and blamed by its own label. */
function checkSelector(settings: Record<string, unknown>): Job['options'] {
	try {
		return checkOptions(settings);
	} catch (error) {
		const isOwn = error instanceof SettingError && error.setting === 'Include Selectors';
		throw isOwn && settings.selector
			? new SettingError(triggerParameters.selector.label, error.reason)
			: error;
	}
}

function readTargets(lines: readonly string[]): Target[] {
	const { label } = triggerParameters.urls;
	const typed = lines
		.flatMap((line) => line.split(BETWEEN_URLS))
		.map((text) => text.trim().replace(BULLET, ''))
		.filter(Boolean);
	if (typed.length === 0) throw new SettingError(label, 'give at least one, such as example.com');
	if (typed.length > MAX_URLS) {
		const reason = `has ${typed.length} addresses, and a trigger watches at most ${MAX_URLS}. For more, use Crawl Site with Track Changes.`;
		throw new SettingError(label, reason);
	}
	const targets = typed.map((text): Target => {
		const shown = withoutPassword(text);
		try {
			const url = readUrl(text);
			return { url, shown, key: digest(normalizeUrl(url) + url.hash) };
		} catch (error) {
			if (!(error instanceof PageError)) throw error;
			const { message } = error;
			const which = message.includes(shown.slice(0, 50)) ? '' : `"${shown.slice(0, 200)}": `;
			throw new SettingError(label, which + message);
		}
	});
	return targets.filter(({ key }, place) => targets.findIndex((it) => it.key === key) === place);
}
