import { Dialer } from '../dialer';
import type { Proxy } from './proxy-list';

/** Of a long list only the first are tried, so that the answer comes within seconds. */
const MAX_CHECKED = 50;

/** Tries each proxy's connection and login, without contacting anyone else. */
export async function checkProxies(
	proxies: readonly Proxy[],
): Promise<{ ok: boolean; message: string }> {
	const dialer = new Dialer();
	const checked = proxies.slice(0, MAX_CHECKED);
	const results = await Promise.all(checked.map((proxy) => dialer.check(proxy)));
	await dialer.close();
	const faults = results.flatMap((fault) => fault?.message ?? []);
	const ok = faults.length === 0;
	if (proxies.length === 1) return { ok, message: faults[0] ?? 'The proxy works.' };
	const which = checked.length < proxies.length ? 'the first ' : '';
	const count = `${checked.length - faults.length} of ${which}${checked.length} proxies work.`;
	return { ok, message: [count, ...faults.slice(0, 3)].join(' ') };
}
