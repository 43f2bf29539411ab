import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { WORKERS, WorkerPool } from '../../../src/scrape/workers/worker-pool';
import { jobOf } from '../../support/crawler';

const CONVERT = { module: 'scrape/convert', name: 'convert' };
const taskOf = (body) => ({
	source: { body, type: { format: 'html', essence: 'text/html' }, url: null },
	job: jobOf(),
});

test('tasks that run out of time, on every worker, cost no other task', async () => {
	const workers = new WorkerPool(new AbortController().signal);
	const long = taskOf('<p>Water the <b>beans</b>.</p>'.repeat(200_000));
	const results = Array.from({ length: WORKERS + 1 }).flatMap((_, index) => [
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

/** Runs `source` as a worker's function, from a file outside the package. */
function runInWorker(workers, source) {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-worker-'));
	writeFileSync(join(folder, 'task.js'), `exports.run = ${source}`);
	const module = relative(join(__dirname, '../../../dist/src'), join(folder, 'task'));
	return workers
		.run({ module, name: 'run' }, null, 60_000)
		.finally(() => rmSync(folder, { recursive: true }));
}

test('a worker that is still busy when it is to end does so after its task', async () => {
	const workers = new WorkerPool(new AbortController().signal);
	const busy = runInWorker(
		workers,
		`() => new Promise((done) => setTimeout(done, 100, process.pid))`,
	);
	await workers.endIdle();
	const pid = Number(await busy);
	expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

test('a task whose worker is killed is repeated once, and then fails alone', async () => {
	const workers = new WorkerPool(new AbortController().signal);
	const dies = runInWorker(workers, `() => process.kill(process.pid, 'SIGKILL')`);
	await expect(dies).rejects.toMatchObject({ code: 'too_large' });
	const diesOnce = `() => {
		const { existsSync, writeFileSync } = require('node:fs');
		if (existsSync(__filename + '.ran')) return 'done';
		writeFileSync(__filename + '.ran', '');
		process.kill(process.pid, 'SIGKILL');
	}`;
	expect(await runInWorker(workers, diesOnce)).toBe('done');
});

test("a task's error reaches its caller, and the worker goes on", async () => {
	const workers = new WorkerPool(new AbortController().signal);
	await expect(runInWorker(workers, `() => { throw new Error('No beans') }`)).rejects.toMatchObject(
		{
			message: 'No beans',
		},
	);
	expect(await runInWorker(workers, '() => 7')).toBe(7);
});
