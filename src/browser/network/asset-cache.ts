import { LRUCache } from 'lru-cache';
import type { Answer } from './intercept';

const MAX_BYTES = 32 * 1024 * 1024;
const KEEP_MS = 10 * 60_000;

/** The scripts, styles and images of one execution, so that a site sends its bundle only once. */
export class AssetCache {
	private readonly kept = new LRUCache<string, Answer>({
		maxSize: MAX_BYTES,
		sizeCalculation: ({ body }) => (body?.length ?? 0) + 1000,
	});
	private readonly underWay = new Map<string, Promise<unknown>>();

	async get(key: string, download: () => Promise<Answer>): Promise<Answer> {
		await this.underWay.get(key);
		const known = this.kept.get(key);
		if (known) return known;
		const downloading = download().then((answer) => {
			const ttl = lifetimeOf(answer);
			const headers = { ...answer.headers, 'set-cookie': undefined };
			if (ttl > 0) this.kept.set(key, { ...answer, headers }, { ttl });
			return answer;
		});
		const ended = downloading.catch(() => {}).finally(() => this.underWay.delete(key));
		this.underWay.set(key, ended);
		return await downloading;
	}
}

/** Only what the site marks as reusable, or dates as a plain file is (RFC 9111, 4.2). */
function lifetimeOf({ status, headers }: Answer): number {
	const control = String(headers['cache-control']);
	if (status !== 200 || /no-store|no-cache|private/i.test(control)) return 0;
	if (/cookie|authorization|referer|\*/i.test(String(headers.vary))) return 0;
	const seconds = Number(/max-age=(\d+)/i.exec(control)?.[1]);
	if (seconds > 0) return Math.min(seconds * 1000, KEEP_MS);
	return headers['last-modified'] && !headers['set-cookie'] ? KEEP_MS / 10 : 0;
}
