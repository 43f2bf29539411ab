import { browserOptions } from './browser';
import { chunkOptions } from './chunks';
import { contentOptions } from './content';
import type { OptionTable, OptionValues } from './definition';
import { fetchOptions } from './fetch';

/** Everything that reading one page can depend on. */
export const pageOptions = {
	...fetchOptions,
	...browserOptions,
	...contentOptions,
	...chunkOptions,
} as const satisfies OptionTable;

export type PageOptions = OptionValues<typeof pageOptions>;
