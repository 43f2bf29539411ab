import type { ErrorCode } from '../errors';
import type { PageItem } from '../scrape/item';
import type { Change } from './changes/rows';
import { fetchOptions } from '../options/fetch';
import { siteOptions } from '../options/site';
import type { SkipReason } from './verdict';

export type StopReason =
	| 'finished'
	| 'start_failed'
	| 'max_pages'
	| 'time_limit'
	| 'output_limit'
	| 'rate_limited'
	| 'too_many_skips';

export interface Duplicate {
	url: string;
	same_as: string;
	reason: 'redirect' | 'copy';
}

/** How one start URL's crawl went. Counts are those of this execution. */
export interface Summary extends Pick<PageItem, 'success' | 'error_code' | 'error_message'> {
	/** The rest, in a few sentences. */
	message: string;
	url: string;
	scope: string | null;
	stop_reason: StopReason;
	/** Every URL that was met is one of: succeeded, failed, a duplicate, skipped or queued. */
	found: number;
	/** Returned, failed ones included. */
	pages: number;
	succeeded: number;
	failed: number;
	success_rate: number;
	errors: Partial<Record<ErrorCode, number>>;
	duplicate_count: number;
	duplicates: Duplicate[];
	skipped_count: number;
	skipped: Partial<Record<SkipReason, { count: number; urls: string[] }>>;
	known_pages?: number;
	changes?: Record<Change, number>;
	/** Known pages that a limit kept the run from. */
	unchecked?: number;
	bytes: number;
	duration_ms: number;
	queued: number;
	warnings: string[];
	/** Null when nothing is left to do. */
	resume: string | null;
}

const STOPS: Partial<Record<StopReason, string>> = {
	max_pages: 'raise Max Pages',
	time_limit: `raise "${siteOptions.maxSeconds.label}"`,
	output_limit: `raise "${siteOptions.maxOutputMb.label}"`,
	rate_limited: 'the site asked for a long pause, so run it again later',
	too_many_skips: `most requests gave no new page, so add "${siteOptions.excludeUrls.label}"`,
};

/** `|` parts the singular from the plural. */
const LEFT_OUT: Record<SkipReason, string> = {
	archive: 'archive page|archive pages',
	nothing_new: 'page like others that gave nothing new|pages like others that gave nothing new',
	other_edition: 'page of another language or version|pages of other languages or versions',
	too_old: 'older page|older pages',
	undated: 'page without a date|pages without a date',
	out_of_scope: 'page outside the scope|pages outside the scope',
	redirects_out_of_scope: 'redirect that leaves the scope|redirects that leave the scope',
	too_deep: 'page beyond Max Depth|pages beyond Max Depth',
	file: 'file that is no page|files that are no pages',
	robots_disallowed: 'page closed by robots.txt|pages closed by robots.txt',
	noindex: 'page marked noindex|pages marked noindex',
	no_text: 'page without text to store|pages without text to store',
	nofollow: 'link marked nofollow|links marked nofollow',
	tool: 'link to edit, print or share|links to edit, print or share',
	action: 'link that acts, as a logout does|links that act, as a logout does',
	trap: 'page of an endless series|pages of an endless series',
};

const number = (count: number): string => count.toLocaleString('en-US');
export const counted = (count: number, forms: string): string =>
	`${number(count)} ${forms.split('|')[count === 1 ? 0 : 1]}`;
export const listed = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);

/** How a crawl went, and what to do about it, in a few sentences. `failure` tells of the first failed page. */
export function messageOf(
	summary: Omit<Summary, 'message'>,
	failure: string,
	remedy = STOPS[summary.stop_reason],
): string {
	const { url, succeeded, failed, changes, queued, error_message } = summary;
	const kinds = Object.entries(changes ?? {}).filter(
		([kind, count]) => count > 0 && /new|changed/.test(kind),
	);
	const detail =
		kinds.length > 0 ? `: ${listed(kinds.map(([kind, count]) => `${number(count)} ${kind}`))}` : '';
	const sentences = [`Read ${counted(succeeded, 'page|pages')}${detail}.`];
	if (changes?.removed)
		sentences.push(`${counted(changes.removed, 'known page was|known pages were')} removed.`);
	if (changes?.unknown) {
		const pages = counted(changes.unknown, 'known page|known pages');
		sentences.push(
			`${pages} could not be checked, and nothing stored of ${changes.unknown === 1 ? 'it' : 'them'} changes.`,
		);
	}
	if (error_message) sentences.push(`The start URL ${url} could not be read. ${error_message}`);
	else if (failure)
		sentences.push(
			`${counted(failed, 'URL|URLs')} failed${failed > 1 ? '. The first is' : ':'} ${failure}`,
		);
	if (remedy) {
		const more =
			queued > 0
				? `At least ${counted(queued, 'more was|more were')} not read`
				: 'Some links were not checked';
		sentences.push(
			`${more}: ${remedy}, or give this Summary's "resume" to the Resume field of a later run.`,
		);
	}
	const leftOut = Object.entries(LEFT_OUT).flatMap(([reason, forms]) => {
		const count = summary.skipped[reason as SkipReason]?.count;
		return count ? counted(count, forms) : [];
	});
	if (summary.duplicate_count)
		leftOut.push(counted(summary.duplicate_count, 'copy or redirect|copies and redirects'));
	if (leftOut.length > 0) sentences.push(`Left out ${listed(leftOut)}.`);
	return sentences.join(' ');
}

/** For a crawl that ended with its start page alone, when an option is the reason. */
export function loneStartWarning({ url, scope, skipped }: Omit<Summary, 'message'>): string | null {
	const { maxDepth, allEditions, includeUrls, excludeUrls } = siteOptions;
	const alone = `Only ${url} was read.`;
	if (skipped.too_deep) return `${alone} To follow its links, raise "${maxDepth.label}".`;
	if (skipped.other_edition) {
		return `${alone} Its links lead to other languages or versions. Start in one of those, or turn on "${allEditions.label}".`;
	}
	if (skipped.nofollow)
		return `${alone} It asks crawlers not to follow its links. If the site is your own, turn off "${fetchOptions.respectRobots.label}".`;
	if (!skipped.out_of_scope) return null;
	return `${alone} It leads to no other page within ${scope} that the options allow. Start higher up, or check "${siteOptions.scope.label}", "${includeUrls.label}" and "${excludeUrls.label}".`;
}
