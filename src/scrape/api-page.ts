import type { Fetcher } from '../fetch/fetcher';
import type { RequestContext } from '../fetch/request-context';
import { sizeLimit } from '../page/formats';
import type { Conversion, Source } from './convert';

/** From the page to its script, to further settings, to the description, with one to spare. */
const MAX_REQUESTS = 4;

/**
 * Swagger UI shows only the names of the operations until each is clicked. So the description that
 * it loads is fetched and converted in the page's place, with no browser. Null if there is none.
 */
export async function readApiBehind(
	addresses: string[],
	page: RequestContext,
	fetcher: Fetcher,
	convert: (source: Source) => Promise<Conversion>,
): Promise<Conversion | null> {
	const waiting = [...addresses];
	for (let count = 0; count < MAX_REQUESTS && waiting.length > 0; count++) {
		// A browser, too, resolves a script's addresses against the page.
		const url = URL.parse(waiting.shift()!, page.url.href);
		if (!url || !/^https?:$/.test(url.protocol)) continue;
		const outcome = await fetcher.fetch(page.beside(url), {
			bodyLimits: { limitFor: () => sizeLimit('json') },
		});
		if (outcome.kind !== 'download') continue;
		const conversion = await convert({
			body: outcome.bytes,
			type: outcome.type,
			url: page.url.href,
		});
		if (conversion.problem) continue;
		if (conversion.apiAddresses) waiting.unshift(...conversion.apiAddresses);
		else {
			const others = waiting.filter((address) => !/\.js(?:\?|$)/.test(address));
			const warning = `The page offers further API descriptions. Read each by its own address: ${others.join(', ')}`;
			return others.length > 0 ? { ...conversion, warnings: [warning] } : conversion;
		}
	}
	return null;
}
