import type { Problem } from '../../errors';
import type { PageItem } from '../../scrape/item';
import type { Job } from '../../scrape/job';
import { pageResult } from '../../scrape/page-result';
import type { PageDiff } from '../diff/page-diff';
import { excerpt } from '../diff/marked-words';
import type { Target, WatchPlan } from './plan';
import type { Failures } from './state';

const TITLE_WORDS = 15;

/** What the trigger emits. */
export interface WatchItem extends PageItem {
	change: 'changed' | 'new' | 'failing';
	/** Markdown for a chat or a mail. */
	message: string;
	/** On a changed page. Null when its earlier text was not kept. */
	diff?: PageDiff | null;
	/** On a new page: the URL whose site it belongs to, as the user gave it. */
	site?: string;
	/** On the items of a test in the editor. */
	sample?: true;
}

/** Takes a URL's new memory, with the item that it accounts for. What comes after the deadline is dropped. */
export type Commit<Memory> = (memory: Memory, item?: WatchItem) => void;

/** One kind of event. `Memory` is plain data. */
export interface Watcher<Memory> {
	/** Stands for the settings under which two memories can be compared. */
	shape: string;
	/** Looks at one URL, which is only recorded when it has no memory. Gives the failure, if any. */
	check(
		target: Target,
		memory: Memory | undefined,
		commit: Commit<Memory>,
	): Promise<PageItem | null>;
	/** An item as a real event would give it, or the failure. */
	sample(target: Target): Promise<WatchItem>;
	/** Changes the memories so that together they take at most so many bytes. */
	shrink(memories: Memory[], maxBytes: number): void;
}

export function watchItem(
	change: WatchItem['change'],
	page: PageItem,
	details = '',
	more: Partial<WatchItem> = {},
): WatchItem {
	const lead = { changed: 'Changed', new: 'New', failing: 'Cannot be read' }[change];
	const title = change !== 'failing' && page.title ? `: ${excerpt(page.title, TITLE_WORDS)}` : '';
	const address = change === 'new' ? page.final_url : page.url;
	const head = `${lead}${title}\n${excerpt(address ?? '', Infinity)}`;
	return { change, message: details ? `${head}\n\n${details}` : head, ...more, ...page };
}

export const failingItem = (page: PageItem): WatchItem =>
	watchItem('failing', page, excerpt(page.error_message ?? '', 150));

/** For a URL that failed without an answer of its own. */
export function unreadItem({ shown }: Target, job: Job, problem: Problem): PageItem {
	const origin = { url: shown, final_url: shown, status: 0, fetched_with: null, retry_after: null };
	return pageResult(origin, { problem }, job).item;
}

/** Counts one more failure in a row, and says whether it is the one to report. */
export function countFailure(count: Failures, { failuresBeforeReport }: WatchPlan): boolean {
	count.failures = (count.failures ?? 0) + 1;
	if (count.isReported || !failuresBeforeReport || count.failures < failuresBeforeReport)
		return false;
	return (count.isReported = true);
}
