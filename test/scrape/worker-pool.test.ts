import { execFileSync } from 'node:child_process';
import { THREADS, WorkerPool } from '../../src/scrape/worker-pool';
import { jobOf } from '../support/crawler';

const CONVERT = { module: 'scrape/convert', name: 'convert' };
const taskOf = (body) => ({
	source: { body, type: { format: 'html', essence: 'text/html' }, url: null },
	job: jobOf(),
});

test('tasks that run out of time, on every thread, cost no other task', async () => {
	const workers = new WorkerPool(new AbortController().signal);
	const long = taskOf('<p>Water the <b>beans</b>.</p>'.repeat(200_000));
	const results = Array.from({ length: THREADS + 1 }).flatMap((_, index) => [
		workers.run(CONVERT, long, 50).catch((error) => error.code),
		workers
			.run(CONVERT, taskOf(`<p>Bed ${index}</p>`), 60_000)
			.then(({ content }) => content.raw_markdown),
	]);
	expect(await Promise.all(results)).toEqual(
		results.map((_, index) => (index % 2 ? `Bed ${index >> 1}` : 'timeout')),
	);
}, 60_000);

test('under a small heap, a large page is read alone, and one that is too large costs no other', () => {
	const program = `
		const { readPages } = require('./dist/src');
		const table = (rows) => ({ body: '<table>' + '<tr><td>Bed<td>wet'.repeat(rows) });
		const file = (fileName, text) => ({ fileName, body: Buffer.from(text.repeat(15e6 / text.length)) });
		const sources = [table(50_000), table(800_000), file('a.md', '- a\\n'), file('a.csv', '1,2\\n'), table(2)];
		readPages(sources).then((pages) => console.log(JSON.stringify(pages.map((page) => page.error_code))));`;
	const printed = execFileSync(process.execPath, ['--max-old-space-size=320', '-e', program]);
	expect(JSON.parse(printed.toString())).toEqual([
		null,
		'too_large',
		'too_large',
		'too_large',
		null,
	]);
}, 120_000);
