// The workflows that release 0.1.0 offered as examples, as users saved them. Those that are still
// examples today also run in examples.test.ts and tools.test.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { released, startDemoSite } from '../support/examples';
import { n8n } from '../support/n8n';
import { startPostgres } from '../support/postgres';
import { describeWith, startRedis } from '../support/proxies';
import { startEmbeddings } from '../support/vector-apis';

function edit(site, file, from, to) {
	const path = join(site.folder, file);
	writeFileSync(path, readFileSync(path, 'utf8').replaceAll(from, to));
}

test("the price monitor reports each change once, after the changelog's step for prices", async () => {
	const site = await startDemoSite();
	const upgrade = (text) => text.replace(/price\??\.amount/g, 'price');
	const workflow = await n8n.save(released('price-monitor', site, upgrade));
	const told = async () =>
		(await n8n.run(workflow)).json('Tell me').map(({ name, price }) => `${name} ${price}`);
	expect(await told()).toHaveLength(4);
	edit(site, 'shop.html', '24.90', '19.90');
	expect(await told()).toEqual(['Water valve 19.9']);
});

describeWith('micromamba')('the nightly sync', () => {
	test('embeds a site, and then only the page that changed', async () => {
		const [site, postgres, embeddings] = await Promise.all([
			startDemoSite(),
			startPostgres(),
			startEmbeddings(),
		]);
		// Today's example has a Data Table of this name in the same n8n.
		const draft = released('documentation-sync', site, (text) =>
			text.replaceAll('known_pages', 'released_pages'),
		);
		const credentials = await n8n.credential('postgres', postgres.login);
		for (const name of ['Make vector table', 'Delete old vectors', 'Embed and store'])
			draft.node(name).credentials = credentials;
		draft.node('Embeddings').credentials = await n8n.credential('openAiApi', {
			apiKey: 'k',
			url: embeddings.url,
		});
		const workflow = await n8n.save(draft);
		const night = async () => {
			embeddings.texts.length = 0;
			expect((await n8n.run(workflow)).error).toBeUndefined();
			return (await postgres.rows('SELECT text FROM documentation')).map(({ text }) => text).join();
		};
		expect(await night()).toContain('12 requests per day');
		edit(site, 'docs/limits.html', '12 requests', 'Twenty requests');
		const stored = await night();
		expect(embeddings.texts).toEqual([expect.stringContaining('Twenty requests per day')]);
		expect(stored).toContain('Twenty requests per day');
		expect(stored).toContain('Tomatoes');
		expect(stored).not.toContain('12 requests');
	});
});

describeWith('redis-server')('the workflow for queue workers', () => {
	test('hands its pages out in batches, and saves them', async () => {
		const [site, { port }] = await Promise.all([startDemoSite(), startRedis()]);
		const draft = released('queue-mode', site);
		const redis = await n8n.credential('redis', { host: '127.0.0.1', port, database: 0 });
		const token = await n8n.credential('httpHeaderAuth', { name: 'X-Token', value: 'batches' });
		for (const name of ['List URLs', 'Read pages']) draft.node(name).credentials = redis;
		for (const name of ['Hand out', 'Batch']) draft.node(name).credentials = token;
		draft.node('Hand out').parameters.url = `${n8n.url}/webhook/read-batch`;
		const workflow = await n8n.save(draft);
		await n8n.publish(workflow, '/webhook/read-batch');
		expect((await n8n.run(workflow)).json('Hand out')).toHaveLength(1);

		const filter = encodeURIComponent(JSON.stringify({ workflowId: workflow.id }));
		const batchRun = async () =>
			(await n8n.rest('GET', `/executions?filter=${filter}`)).results.find(
				({ mode }) => mode === 'webhook',
			);
		while (!(await batchRun())) await sleep(200);
		const saved = (await n8n.finished((await batchRun()).id)).json('Save pages');
		expect(saved.map(({ markdown }) => markdown)).toContainEqual(
			expect.stringContaining('12 requests per day'),
		);
	});
});
