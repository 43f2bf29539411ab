import { siteOptions } from '../../src/options/site';
import type { StopReason, Summary } from '../../src/site/stats';

const GO_ON = 'or give the Summary\'s "resume" to the Resume field of a later execution.';

const STOPS: Partial<Record<StopReason, string>> = {
	max_pages: `it reached Max Pages. Raise that, ${GO_ON}`,
	time_limit: `it reached "${siteOptions.maxSeconds.label}". Raise that, ${GO_ON}`,
	output_limit: `it reached "${siteOptions.maxOutputMb.label}". Raise that, ${GO_ON}`,
	rate_limited: `the site asked for a long pause. Run it again later, ${GO_ON}`,
	too_many_skips: `most requests gave only copies, redirects or sitemaps. Add "${siteOptions.excludeUrls.label}", ${GO_ON}`,
};

/** What a user should be told about a crawl without opening its Summary. */
export function hintsFor(summary: Summary, rowsGiven: number): string[] {
	const { url, scope, stop_reason, queued, skipped, changes, error_message } = summary;
	const hints = [...summary.warnings];
	const why = STOPS[stop_reason];
	if (why)
		hints.push(`The crawl of ${url} stopped with ${queued} URLs still queued, because ${why}`);
	// With change tracking no failed item shows among the pages.
	if (changes && error_message)
		hints.push(`The start URL ${url} could not be read. ${error_message}`);
	if (changes?.unknown) {
		hints.push(
			`${changes.unknown} known pages of ${url} could not be checked, and stay as they were. Changes says why.`,
		);
	}
	if (stop_reason === 'finished' && summary.succeeded <= 1 && skipped.out_of_scope) {
		hints.push(
			`${url} leads to no other page within ${scope} that the options allow. To go further, start higher up or set the option "${siteOptions.scope.label}".`,
		);
	}
	if (scope && summary.known_pages === 0 && rowsGiven > 0) {
		hints.push(`None of the Known Pages lies within ${scope}, so every page there counts as new.`);
	}
	return hints;
}
