import { crc32 } from 'node:zlib';
import { digest } from '../../scrape/crawl-signals';
import type { KnownPage } from './known-pages';
import { mayLinkTo, tagOf } from './sketch';
import { inSlices } from '../slices';
import type { Stamp } from './state';

const MAX_OWED = 8;
const MAX_LOST = 12;

export type Count = Omit<Stamp, 'run'>;

/**
 * A 304 hides a page's links. That loses nothing only while each page that it links to has a row or
 * is noted in its state. So saved states carry a digest of the crawl's settings and of all its
 * rows. When the rows that come back do not add up to the latest digest, because a row was lost or
 * the scope changed, every page is read in full once. After a removal, only those that may link to
 * the removed page are.
 */
export class RowsChecksum {
	private constructor(
		private readonly setup: string,
		private readonly known: ReadonlyMap<string, KnownPage>,
		/** Null when the rows do not add up. */
		private readonly last: Count | null,
	) {}

	static async of(setup: string, known: ReadonlyMap<string, KnownPage>): Promise<RowsChecksum> {
		let latest: Stamp | undefined;
		let agreed = true;
		await inSlices(known.values(), ({ state }) => {
			if (!state || (latest && state.run < latest.run)) return;
			agreed = state.run !== latest?.run || (agreed && isSame(state, latest));
			latest = state;
		});
		const addsUp = agreed && latest?.census === (await sumOf(setup, known.keys()));
		return new RowsChecksum(setup, known, addsUp ? latest! : null);
	}

	/** Whether a 304 for this page would leave nothing undiscovered. */
	vouchesFor(key: string): boolean {
		if (!this.last) return false;
		const { owed, lost } = this.last;
		return !(owed && owed.includes(tagOf(key))) && !mayLinkTo(this.linksOf(key), lost);
	}

	/** What to tell the next run, given the rows that it will get and the pages read in full now. */
	async next(rows: ReadonlySet<string>, wasRead: (key: string) => boolean): Promise<Count> {
		const removed = [...this.known.keys()].filter((key) => !rows.has(key)).map(tagOf);
		const lost = removed.join('');
		const isTooMany = removed.length > MAX_LOST;
		const owed: string[] = [];
		let isLinked = false;
		await inSlices(this.known.keys(), (key) => {
			if (owed.length > MAX_OWED || !rows.has(key) || wasRead(key)) return;
			if (isTooMany || !this.vouchesFor(key)) owed.push(tagOf(key));
			else isLinked ||= mayLinkTo(this.linksOf(key), lost);
		});
		if (owed.length > MAX_OWED) return { census: '', owed: '', lost: '' };
		const census = await sumOf(this.setup, rows);
		return { census, owed: owed.sort().join(''), lost: isLinked ? lost : '' };
	}

	/** Whether the next run would read more than it must, unless this count is saved. */
	isNews(count: Count): boolean {
		return count.census !== '' && !(this.last && isSame(count, this.last));
	}

	private linksOf(key: string): string {
		return this.known.get(key)?.state?.sketch ?? '';
	}
}

const isSame = (a: Count, b: Count): boolean =>
	a.census === b.census && a.owed === b.owed && a.lost === b.lost;

async function sumOf(setup: string, keys: Iterable<string>): Promise<string> {
	let sum = 0;
	await inSlices(keys, (key) => (sum += crc32(key)));
	return digest(`${setup} ${sum}`);
}
