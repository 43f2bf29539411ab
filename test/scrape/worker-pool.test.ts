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
