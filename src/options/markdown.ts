import type { OptionTable, OptionValues } from './definition';

/** What is read from a page and how it is written. */
export const markdownOptions = {} as const satisfies OptionTable;

export type MarkdownOptions = OptionValues<typeof markdownOptions>;
