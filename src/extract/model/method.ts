import type { Chunk } from '../../chunks/chunker';
import type { Extraction, PageRecords } from '../extraction';
import type { ExtractionPlan } from '../plan';

/** What a model's method needs to know of a page that was loaded for it. */
export interface LoadedPage {
	item: { success: boolean; title: string; final_url: string | null; error_message: string | null };
	chunks?: Chunk[];
	extraction?: Extraction;
}

/** The ways to load one page, which the caller supplies. */
export interface PageLoader<Page extends LoadedPage> {
	plan: ExtractionPlan;
	extract(plan: ExtractionPlan): Promise<Page>;
	chunk(tokens: number): Promise<Page>;
	/** Runs a plan on HTML that is already at hand. */
	extractFrom(html: string, url: string | null, plan: ExtractionPlan): Promise<Page>;
}

/** Gives the page, and the records that are to replace its own, if any. */
export type ModelMethod = <Page extends LoadedPage>(
	loader: PageLoader<Page>,
) => Promise<[Page, PageRecords?]>;
