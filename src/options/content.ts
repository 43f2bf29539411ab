import type { OptionTable, OptionValues } from './definition';
import { fitOptions } from './fit';
import { markdownOptions } from './markdown';

/** Everything that shapes a page's content fields. */
export const contentOptions = { ...fitOptions, ...markdownOptions } as const satisfies OptionTable;

export type ContentOptions = OptionValues<typeof contentOptions>;
