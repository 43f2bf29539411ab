import type { Problem } from '../errors';
import type { Page } from '../page/page';

/** What to extract, checked, as plain data that can be sent to a worker. */
export interface ExtractionPlan {
	method: string;
}

export interface Extraction {
	/** Fields for the item: `data`, and any others that the method returns. */
	fields: { data: object[] };
	warnings: string[];
	/** `no_match`, or a deadline that passed. */
	problem: Problem | null;
}

export function extract(_page: Page, _plan: ExtractionPlan): Extraction {
	return { fields: { data: [] }, warnings: [], problem: null };
}
