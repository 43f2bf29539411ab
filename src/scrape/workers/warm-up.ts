import { resolveOptions } from '../../options/definition';
import { pageOptions } from '../../options/page';
import { mediaTypeOf } from '../../page/formats';
import type { ConversionTask } from '../convert';
import type { Job } from '../job';
import { WorkerPool } from './worker-pool';

export const CONVERT = { module: 'scrape/convert', name: 'convert' };

const source = { body: '<p>A <b>sample</b></p>', type: mediaTypeOf('text/html', ''), url: null };
const options = resolveOptions(pageOptions);
const pool = new WorkerPool(new AbortController().signal);

/** Has a first worker load the code for this kind of text, unless there is one already. */
export function warmUp(text: Job['text']): void {
	pool.warmUp(CONVERT, { source, job: { options, text } } satisfies ConversionTask);
}
