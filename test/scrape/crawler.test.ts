import { readOne } from '../support/crawler';
import { FAULTS, startFaultySite } from '../support/faulty-site';
import { readInProcess } from '../support/tls';

const faults = Object.entries(FAULTS).map(([path, [code]]) => [path, code]);

test.each(faults)('%s gives the error code %s', async (path, code) => {
	const site = await startFaultySite();
	const timeoutMs = code === 'timeout' ? 300 : 30_000;
	const item = await readOne(site.url(path), { maxRetries: 0, respectRobots: false, timeoutMs });
	expect(item.error_code).toBe(code);
	expect(item.raw_markdown.split('Every word arrives.').length - 1).toBe(code ? 0 : 500);
});

test('1,000 mixed URLs give one result each, and leave no socket or timer', async () => {
	const sites = [await startFaultySite(), await startFaultySite()];
	const isCostly = ([path, code]) => code === 'timeout' || /bomb|endless/.test(path);
	const cheap = faults.filter((fault) => !isCostly(fault));
	const mix = Array.from({ length: 1000 }, (_, index) =>
		index < 100 ? faults[index % faults.length] : cheap[index % cheap.length],
	);
	const urls = mix.map(([path], index) => sites[index % 2].url(`${path}?${index}`));
	const { items, left } = await readInProcess(urls, {
		maxRetries: 1,
		timeoutMs: 4000,
		concurrency: 20,
	});
	expect(items.map((item) => item.url)).toEqual(urls);
	expect(items.map((item) => item.success)).toEqual(mix.map(([, code]) => code === null));
	expect(left.filter((resource) => /Timeout|TCPSocket|TLS/.test(resource))).toEqual([]);
}, 120_000);
