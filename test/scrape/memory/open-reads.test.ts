import { setImmediate as nextTurn } from 'node:timers/promises';
import { OpenReads } from '../../../src/scrape/memory/open-reads';

function begin(hosts) {
	const reads = new OpenReads(5);
	const open = [];
	const results = hosts.map((host, place) =>
		reads.run(host, () => new Promise((end) => open.push({ host, end: () => end(place) }))),
	);
	return { open, results };
}

test('a slow host at the head of a long list does not hold up another', async () => {
	const { open } = begin([...Array(5000).fill('slow'), 'quick']);
	await nextTurn();
	expect(open).toHaveLength(101);
	expect(open.at(-1).host).toBe('quick');
});

test.each([1, 30, 5000])('5,000 URLs on %i hosts are all read, a part at a time', async (count) => {
	const { open, results } = begin(Array.from({ length: 5000 }, (_, at) => `${at % count}`));
	for (await nextTurn(); open.length > 0; await nextTurn()) {
		expect(open.length).toBeLessThanOrEqual(2000);
		for (const { end } of open.splice(0)) end();
	}
	expect(await Promise.all(results)).toEqual([...results.keys()]);
});

test('a read that fails frees its place', async () => {
	const reads = new OpenReads(5);
	const failing = Array.from({ length: 300 }, () => reads.run('a', () => Promise.reject(Error())));
	await Promise.allSettled(failing);
	expect(await reads.run('a', async () => 'read')).toBe('read');
});
