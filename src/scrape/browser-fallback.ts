import type { Rendered } from '../browser/page-render';
import { browserRequirement } from '../browser/requirements';
import { browserOptions } from '../options/browser';
import type { Download } from '../fetch/outcome';
import type { Conversion } from './convert';
import type { Job } from './job';

export const BROWSER_FORBIDDEN = `Set the option "${browserOptions.render.label}" (render) to When Needed.`;
export const NOT_FETCHED = 'Give its URL as the source, so that it can be opened in a browser.';

/** A page that goes to the browser in any case needs no Markdown of its HTML first. */
export function jobBeforeBrowser(job: Job, { type }: Download): Job {
	return type.format === 'html' && browserRequirement(job.options)
		? { options: job.options, text: 'none' }
		: job;
}

export function needsBrowser({ shell, extraction }: Conversion, job: Job): boolean {
	// The state that a shell carries is all there is to it.
	const hasState = job.extraction?.task.kind === 'json' && extraction?.problem === null;
	return (
		shell !== undefined &&
		((shell !== 'complete' && !hasState) || browserRequirement(job.options) !== null)
	);
}

/** What is left of a page that needs a browser and gets none. `remedy` says how to get one. */
export function withoutBrowser(
	conversion: Conversion,
	requirement: string | null,
	remedy: string,
): Conversion {
	const { shell, extraction } = conversion;
	const foundData = extraction && !extraction.problem && extraction.fields.data.length > 0;
	if (requirement || (shell === 'missing' && !foundData)) {
		const why = requirement
			? `The option "${requirement}" needs a browser.`
			: "A script fills in this page's content, so it needs a browser.";
		return { ...conversion, problem: { code: 'needs_browser', message: `${why} ${remedy}` } };
	}
	const warning = `This page was read without a browser, and its scripts may add more. ${remedy}`;
	return { ...conversion, warnings: [warning] };
}

/** Joins what the browser saw with the conversion of the HTML that it gave. */
export function withRendering(conversion: Conversion, rendered: Rendered): Conversion {
	const { warnings, scriptResult, captures } = rendered;
	const stillEmpty =
		rendered.unfinished &&
		conversion.shell === 'missing' &&
		!conversion.extraction?.fields.data.length;
	const advice =
		warnings.join(' ') ||
		`It may need a login, or more time: set "${browserOptions.waitForSelector.label}".`;
	const message = `The page's content did not appear in the browser. ${advice}`;
	const emptiness = stillEmpty ? ({ code: 'content_missing', message } as const) : null;
	const problem = rendered.problem ?? emptiness ?? conversion.problem;
	const chunks = problem ? [] : conversion.chunks;
	return { ...conversion, chunks, warnings, scriptResult, captures, problem };
}

/** A shell stays the same while its content changes, so its validators say nothing about the page. */
export function withoutValidators(download: Download): Download {
	const headers = { ...download.headers, etag: undefined, 'last-modified': undefined };
	return { ...download, headers };
}
