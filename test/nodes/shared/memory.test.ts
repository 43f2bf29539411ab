import { givenItems, runNode, runWorkflow } from '../../support/engine';
import { startSite } from '../../support/site';
import { startTrigger } from '../../support/trigger';
import { connect, LOCAL, node } from '../../support/workflow';

const built = globalThis.nodeRequire('../../dist/src/scrape/memory/output-memory.js');
const CAPACITY = 200_000;
const { outputMemory } = built;
beforeEach(() => (built.outputMemory = new built.OutputMemory(CAPACITY)));
// Later test files of this process get the same module.
afterAll(() => Object.assign(built, { outputMemory }));

/** Each page gives about 20 KB, and /huge more than there is memory for. */
const garden = () =>
	startSite({
		'*': ({ url }) => {
			const at = Number(url.slice(1)) || 0;
			const text = `<p>${`Bed ${url} is watered at dawn. `.repeat(url === '/huge' ? 9000 : 350)}</p>`;
			const links = at < 30 ? `<a href="/${at + 1}">Bed</a> <a href="/${at + 2}">Bed</a>` : '';
			return `<h1>Bed ${url}</h1>${text}${links}`;
		},
	});
const readAll = (type, urls, parameters = {}) =>
	runNode(
		type,
		{ url: '={{ $json.url }}', options: LOCAL, ...parameters },
		{ items: urls.map((url) => ({ url })) },
	);

test.each([
	['crawl4aiMarkdown', { output: 'page' }],
	['crawl4aiMarkdown', { output: 'chunks' }],
	['extractJson', { method: 'patterns', output: 'page' }],
])('%s with %j returns what fits, and says why not for each other URL', async (type, given) => {
	const site = await garden();
	const urls = Array.from({ length: 200 }, (_, at) => site.url(`/${at}`));
	const items = (await readAll(type, urls, given)).json('Node');
	expect([...new Set(items.map(({ url }) => url))]).toEqual(urls);
	const leftOver = items.filter(({ error_code }) => error_code === 'output_limit');
	expect(leftOver[0].error_message).toMatch(/sub-workflow/);
	expect(leftOver[0].error_message.includes('Leave Out Fields')).toBe(given.output === 'page');
	expect(built.outputMemory.heldBy('1')).toBeGreaterThan(0.9 * JSON.stringify(items).length);
	const read = items.filter((item) => !leftOver.includes(item));
	expect(JSON.stringify(read).length).toBeGreaterThan(CAPACITY / 2);
	expect(JSON.stringify(read).length).toBeLessThan(1.1 * CAPACITY);
	expect(site.requests.length).toBeLessThan(50);
});

test('a page that could never fit fails alone', async () => {
	const site = await garden();
	for (const type of ['crawl4aiMarkdown', 'crawlSite']) {
		const run = await readAll(type, [site.url('/huge'), site.url('/30')]);
		expect(run.json('Node').map(({ error_code }) => error_code)).toEqual(['too_large', null]);
	}
});

test('a crawl stops below its Output Limit when memory is short, and goes on from its resume', async () => {
	const site = await garden();
	const urls = [];
	for (let resume = ''; resume !== null; ) {
		built.outputMemory = new built.OutputMemory(CAPACITY);
		const run = await readAll('crawlSite', [site.url()], { resume });
		const [summary] = run.json('Node', 1);
		if (resume === '') {
			expect(summary.stop_reason).toBe('output_limit');
			expect(summary.message).toMatch(/give it more memory/);
		}
		urls.push(...run.json('Node').map(({ url }) => url));
		({ resume } = summary);
	}
	expect(new Set(urls).size).toBe(32);
	expect(urls).toHaveLength(32);
});

test('resuming within one execution ends with an error, where a loop would never end', async () => {
	const site = await garden();
	const crawl = (name, resume) =>
		node(name, 'crawlSite', { url: site.url(), resume, options: LOCAL });
	const run = await runWorkflow({
		nodes: [givenItems('Input', [{}]), crawl('First', ''), crawl('Second', '={{ $json.resume }}')],
		connections: connect(['Input', 'First'], ['First', 'Second', 1]),
	});
	expect(run.error.message).toMatch(/sub-workflow/);
});

test('searches return the best passages that fit, and the others are not begun', async () => {
	built.outputMemory = new built.OutputMemory(30_000);
	const site = await garden();
	const urls = Array.from({ length: 300 }, (_, at) => site.url(`/30?${at}`));
	const run = await readAll('crawlSite', urls, {
		output: 'search',
		searchQuery: 'dawn',
		maxPages: 1,
	});
	const passages = run.json('Node').filter(({ error_code }) => error_code !== 'output_limit');
	expect(JSON.stringify(passages).length).toBeGreaterThan(15_000);
	expect(JSON.stringify(passages).length).toBeLessThan(31_000);
	expect(new Set(run.items('Node').map(({ pairedItem }) => pairedItem.item)).size).toBe(300);
	const summaries = run.json('Node', 1);
	expect(summaries.filter(({ warnings }) => /^Only the best/.test(warnings[0]))).toHaveLength(1);
	expect(summaries.at(-1)).toMatchObject({
		success: false,
		error_code: 'output_limit',
		stop_reason: 'output_limit',
		requested: 0,
	});
	expect(run.hints('Node').length).toBeLessThanOrEqual(5);
});

test('the Summary and the rows of Changes count, and known pages have room kept for theirs', async () => {
	const site = await garden();
	const track = async (rows) => {
		built.outputMemory = new built.OutputMemory(CAPACITY);
		const run = await runWorkflow({
			nodes: [
				givenItems('Input', [{}]),
				givenItems('Rows', rows),
				node('Node', 'crawlSite', { url: site.url(), trackChanges: true, options: LOCAL }),
			],
			connections: connect(['Input', 'Node'], ['Input', 'Rows'], ['Rows', 'Node', 0, 1]),
		});
		const [pages, summary, changes] = [0, 1, 2].map((output) => run.json('Node', output));
		const held = built.outputMemory.heldBy('1');
		const places = JSON.stringify(pages).length - 100 * pages.length;
		expect(held).toBeGreaterThan(places + JSON.stringify([summary, changes]).length);
		expect(summary[0].stop_reason).toBe('output_limit');
		return pages.length;
	};
	const known = Array.from({ length: 200 }, (_, at) => ({ url: site.url(`/${100 + at}`) }));
	const [alone, beside] = [await track([{}]), await track(known)];
	expect(beside).toBeGreaterThan(0);
	expect(beside).toBeLessThan(0.8 * alone);
});

test('a poll stops when its items fill the memory, and later polls report each other change once', async () => {
	let when = 'dawn';
	const site = await startSite({
		'*': ({ url }) => `<h1>Bed ${url}</h1><p>${`It is watered at ${when}. `.repeat(1000)}</p>`,
	});
	const urls = Array.from({ length: 30 }, (_, at) => site.url(`/${at}`));
	const trigger = startTrigger(urls);
	expect(await trigger.poll()).toBeNull();
	when = 'dusk';
	const polls = [];
	for (let items; (items = await trigger.poll()); ) {
		polls.push(items);
		expect(JSON.stringify(items.slice(1)).length).toBeLessThan(CAPACITY);
		built.outputMemory = new built.OutputMemory(CAPACITY);
		trigger.restart();
	}
	expect(polls.length).toBeGreaterThan(2);
	expect(polls.flat().every(({ change }) => change === 'changed')).toBe(true);
	expect(polls.flatMap((items) => items.map(({ url }) => url)).sort()).toEqual(urls.sort());
});
