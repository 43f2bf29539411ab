import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { LoadingLock } from '../../src/scrape/loading-lock';
import { closeLater } from '../support/site';

/** Starts a task that, on first use, loads a slow library. `stage` is 1 while it loads and 2 after. */
function startTask(lock) {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-lock-'));
	const filename = join(folder, 'task.js');
	writeFileSync(
		filename,
		`exports.run = (stage) => { globalThis.stage = stage; require('./slow'); }`,
	);
	writeFileSync(
		join(folder, 'slow.js'),
		`stage[0] = 1;
		require('node:worker_threads').parentPort.postMessage('loading');
		Atomics.wait(stage, 0, 1, 200);
		stage[0] = 2;`,
	);
	const stage = new Int32Array(new SharedArrayBuffer(4));
	const dist = join(__dirname, '../../dist/src');
	const worker = new Worker(join(dist, 'scrape/worker.js'), { workerData: { lock: lock.memory } });
	worker.postMessage({ module: relative(dist, join(folder, 'task')), name: 'run', task: stage });
	closeLater(async () => {
		await worker.terminate();
		rmSync(folder, { recursive: true });
	});
	return { worker, stage };
}

test.each(['close', 'closeSync'])('%s waits for a module that is being loaded', async (close) => {
	const lock = new LoadingLock();
	const { worker, stage } = startTask(lock);
	await once(worker, 'message');
	await lock[close]();
	expect(stage[0]).toBe(2);
});

test('a thread that is about to be ended starts no loading', async () => {
	const lock = new LoadingLock();
	await lock.close();
	const { worker, stage } = startTask(lock);
	await once(worker, 'online');
	await sleep(300);
	expect(stage[0]).toBe(0);
});
