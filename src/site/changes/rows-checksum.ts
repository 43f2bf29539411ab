import { crc32 } from 'node:zlib';
import { digest } from '../../scrape/signals/crawl-signals';
import { inSlices } from '../slices';
import type { KnownPage } from './known-pages';
import type { PageState } from './state';

/**
 * A 304 hides a page's links. That loses nothing only while each page that it links to has a row or
 * is pending in its state. So saved states carry a checksum of the crawl's settings and of all its
 * rows. When the rows that come back do not add up to the latest one, because a page was removed, a
 * write was lost or the scope changed, every page is downloaded once.
 */
export class RowsChecksum {
	private sum = 0;

	constructor(private readonly settings: string) {}

	add(url: string, state: Pick<PageState, 'pending'> | null): void {
		this.sum += crc32(url) + crc32(state?.pending?.join(' ') ?? '');
	}

	get value(): string {
		return digest(`${this.settings} ${this.sum}`);
	}
}

/** The checksum of the latest run, if the rows add up to it. */
export async function verifiedChecksum(
	settings: string,
	known: ReadonlyMap<string, KnownPage>,
): Promise<string | null> {
	const sum = new RowsChecksum(settings);
	const latest = { run: 0, checksum: '' };
	await inSlices(known, ([url, { state }]) => {
		sum.add(url, state);
		if (!state || state.run < latest.run) return;
		// Crawls that share rows may have saved two in one run.
		const agrees = state.run > latest.run || state.checksum === latest.checksum;
		latest.checksum = agrees ? state.checksum : '';
		latest.run = state.run;
	});
	return latest.checksum === sum.value ? latest.checksum : null;
}
