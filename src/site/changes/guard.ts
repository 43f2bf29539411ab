import { trackingOptions } from '../../options/site';
import type { PageResult } from '../../scrape/page-result';
import { digest } from '../../scrape/signals/crawl-signals';
import { counted } from '../summary';
import type { Verdict } from '../verdict';

/** Up to this many pages may go, or come to have one text, on a site of any size. */
const FEW = 3;
/** One in so many known pages may go, or come to show a notice that another had before. */
const USUAL = 3;
/** One in so many may come to have the same new text, as offers that have expired do. */
const UNUSUAL = 10;
/** More than this is a section of a large site that is down. */
const MOST_WITH_NEW_TEXT = 9;
/** What differs between two servings of one notice: link addresses, times and request IDs. */
const INCIDENTAL = /\]\([^)\s]*|\d+:\d\d(?::\d\d)?|\b(?=[a-z-]{0,40}\d)[\da-f-]{12,}\b/gi;

const ACCEPT = `turn on the option "${trackingOptions.acceptLargeChanges.label}" for one run`;
const PAGES_WERE = 'known page was|known pages were';

const CAUSES = {
	not_found: 'are not found, as when a site is misconfigured or half deployed',
	robots_disallowed: 'are closed by robots.txt, as when the file of a test site goes live',
	noindex: 'are marked noindex, as when a test site goes live or a login has ended',
	no_text: 'have no text to store, as when a template is broken or a filter matches nothing',
	redirect: 'redirect to no page of their own, as when a section is taken down',
};

/** A run that looks like an accident. It gives no row, so that no store changes. */
export class SuspectRunError extends Error {
	override readonly name = 'SuspectRunError';

	constructor(finding: string, remedy: string) {
		super(`${finding} Nothing was deleted or replaced. ${remedy}`);
	}
}

export function startFailed(
	url: string,
	known: number,
	cause: string,
	isRetryable: boolean,
): Error {
	return new SuspectRunError(
		`The start URL ${url} could not be read, so its ${counted(known, PAGES_WERE)} not checked. ${cause}`,
		isRetryable
			? 'Run it again when the site is back.'
			: `If that page is gone for good, choose another start URL, or ${ACCEPT}.`,
	);
}

export function startLeadsAway(url: string, known: number, target: string): Error {
	return new SuspectRunError(
		`The start URL ${url} now redirects to ${target}, and the site's pages have not moved with it, so its ${counted(known, PAGES_WERE)} not checked. The site may be in maintenance, or ask for a login.`,
		`If the site has really changed, ${ACCEPT}.`,
	);
}

interface Removal {
	cause: keyof typeof CAUSES;
	/** Any of these, found on a new page, shows that the page has only moved. */
	marks: string[];
}

interface SharedText {
	title: string;
	count: number;
	/** The contents that its pages had. */
	before: Set<string>;
	isUsual: boolean;
}

/** Tells a site's ordinary changes from an outage that answers as if all were well. */
export class SyncGuard {
	private readonly removals: Removal[] = [];
	/** Each stands for one new page, and excuses one removal. */
	private readonly arrivals = new Map<string, symbol>();
	/** The pages that changed, by their new text. */
	private readonly texts = new Map<string, SharedText>();

	/** `marks` are the page's stored content and fingerprint. */
	removed(verdict: Verdict, marks: string[], isKnown: (url: string) => boolean): void {
		if (verdict.kind === 'redirect' && verdict.landing && !isKnown(verdict.target)) {
			// Max Pages may leave the target for a later run, so the redirect's own answer counts.
			const text = textOf(verdict.landing);
			if (!this.arrivals.has(text)) this.added([text]);
			marks = [text];
		}
		this.removals.push({ cause: causeOf(verdict), marks });
	}

	added(marks: string[]): void {
		const arrival = Symbol();
		for (const mark of marks) if (mark) this.arrivals.set(mark, arrival);
	}

	/** `isUsual` says that another known page had the new content already. */
	changed(result: PageResult, contentBefore: string, isUsual: boolean): void {
		const { title, fit_markdown, data } = result.item;
		// A query that no longer matches leaves many pages equally empty.
		if (!fit_markdown && !data?.length) return;
		const text = textOf(result);
		const group = this.texts.get(text) ?? { title, count: 0, before: new Set(), isUsual };
		this.texts.set(text, group);
		group.count++;
		group.before.add(contentBefore);
	}

	/** Null for an ordinary run. `checked` is the number of known pages that the crawl has reached. */
	objection(site: string, checked: number): SuspectRunError | null {
		const remedy = `Look at the site. If it has really changed so much, ${ACCEPT}.`;
		for (const { title, count, before, isUsual } of this.texts.values()) {
			const allowed = isUsual ? checked / USUAL : Math.min(checked / UNUSUAL, MOST_WITH_NEW_TEXT);
			const most = Math.max(FEW, allowed);
			if (before.size <= most && (before.size < 2 || before.size < checked)) continue;
			return new SuspectRunError(
				`${count} of ${checked} known pages of ${site} suddenly have the same text ("${title.slice(0, 80)}"), as a maintenance, error or login page has.`,
				remedy,
			);
		}
		const taken = new Set<symbol>();
		const lost = this.removals.filter(({ marks }) => !this.takeArrival(marks, taken));
		if (lost.length <= FEW || lost.length <= checked / USUAL) return null;
		const counts = new Map<Removal['cause'], number>();
		for (const { cause } of lost) counts.set(cause, (counts.get(cause) ?? 0) + 1);
		const [[cause, count]] = [...counts].sort(([, a], [, b]) => b - a);
		return new SuspectRunError(
			`${lost.length} of ${checked} known pages of ${site} would be removed. ${count === lost.length ? 'They' : `${count} of them`} ${CAUSES[cause]}.`,
			remedy,
		);
	}

	private takeArrival(marks: readonly string[], taken: Set<symbol>): boolean {
		const arrival = marks.map((mark) => this.arrivals.get(mark)).find((it) => it && !taken.has(it));
		if (arrival) taken.add(arrival);
		return arrival !== undefined;
	}
}

function textOf({ item }: PageResult): string {
	return digest(`${item.fit_markdown.replace(INCIDENTAL, '')}${JSON.stringify(item.data)}`);
}

function causeOf(verdict: Verdict): Removal['cause'] {
	if (verdict.kind === 'redirect') return 'redirect';
	if (verdict.kind !== 'skipped') return 'not_found';
	const { reason } = verdict;
	return reason === 'robots_disallowed' || reason === 'no_text' ? reason : 'noindex';
}
