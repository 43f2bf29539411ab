import type { Page } from './page';

export type Metadata = Record<string, string | null>;

export function readMetadata(_page: Page): { title: string; metadata: Metadata } {
	return { title: '', metadata: {} };
}
