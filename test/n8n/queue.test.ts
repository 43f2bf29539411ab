import { setTimeout as sleep } from 'node:timers/promises';
import { example } from '../support/examples';
import { startOwnN8n } from '../support/n8n';
import { describeWith, startRedis } from '../support/proxies';
import { page, startSite } from '../support/site';

const PAGES = 150;
const DELAY_MS = 100;

const until = async (holds) => {
	while (!(await holds())) await sleep(200);
};

describeWith('redis-server')('queue mode', () => {
	test('two workers keep one pace, and after one is killed a rerun leaves no page missing', async () => {
		const redis = await startRedis();
		const n8n = await startOwnN8n({
			EXECUTIONS_MODE: 'queue',
			QUEUE_BULL_REDIS_HOST: '127.0.0.1',
			QUEUE_BULL_REDIS_PORT: redis.port,
			N8N_ENCRYPTION_KEY: 'shared-by-the-workers',
			N8N_CONCURRENCY_PRODUCTION_LIMIT: 2,
		});
		const workers = [await n8n.startWorker(), await n8n.startWorker()];

		const site = await startSite({ '/sitemap.xml': () => sitemap, '*': ({ url }) => page(url) });
		const urls = Array.from({ length: PAGES }, (_, index) => site.url(`/docs/${index || ''}`));
		const sitemap = {
			headers: { 'content-type': 'application/xml' },
			body: `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`,
		};

		const draft = example('queue-mode', site);
		const throttle = await n8n.credential('redis', {
			host: '127.0.0.1',
			port: redis.port,
			database: 0,
		});
		const token = await n8n.credential('httpHeaderAuth', { name: 'X-Token', value: 'batches' });
		for (const node of ['List URLs', 'Read pages'].map(draft.node)) {
			node.credentials = throttle;
			node.parameters.options.delayMs = DELAY_MS;
		}
		for (const node of ['Hand out', 'Batch'].map(draft.node)) node.credentials = token;
		draft.node('List URLs').parameters.options.discovery = 'sitemaps';
		draft.node('Hand out').parameters.url = `${n8n.url}/webhook/read-batch`;
		const workflow = await n8n.save(draft);
		await n8n.publish(workflow, '/webhook/read-batch');

		expect((await n8n.run(workflow)).json('Hand out')).toHaveLength(PAGES / 25);
		const [table] = (await n8n.rest('GET', '/data-tables-global')).data;
		const rows = `/projects/${table.projectId}/data-tables/${table.id}/rows?take=250`;
		const saved = async () => (await n8n.rest('GET', rows)).data.map((row) => row.url);
		const count = (worker, what) => worker.log().split(`Worker ${what} execution`).length - 1;

		await until(() => site.requests.length >= 70);
		expect(workers.map((worker) => count(worker, 'started') > count(worker, 'finished'))).toEqual([
			true,
			true,
		]);
		// Each with a pace of its own, the workers would need half the time.
		const times = site.requests.slice(10, 70).map(({ at }) => at);
		expect(times.at(-1) - times[0]).toBeGreaterThan(0.85 * 59 * DELAY_MS);

		const lost = count(workers[0], 'started');
		await workers[0].stop('SIGKILL');
		await until(() => lost + count(workers[1], 'finished') >= PAGES / 25);
		expect((await saved()).length).toBeLessThan(PAGES);

		await n8n.run(workflow);
		await until(async () => new Set(await saved()).size === PAGES);
		expect(new Set(await saved())).toEqual(new Set(urls));
	});
});
