import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { linking, sitemap } from '../site/support';
import { openEditor } from '../support/editor';
import { example, startDemoSite } from '../support/examples';
import { startOwnN8n } from '../support/n8n';
import { describeWith, startRedis } from '../support/proxies';
import { page, startSite } from '../support/site';

// Polls are a minute apart, so the tests wait side by side.
jest.setTimeout(900_000);
const PATIENCE_MS = 200_000;

const priced = (price) => page('Plans', `<p>The Pro plan costs $${price} a month.</p>`);
const LAST_NODE = 'No Operation, do nothing';

async function until(find) {
	for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(1000)) {
		const found = await find();
		if (found) return found;
	}
	throw new Error(`Waited in vain for ${find}`);
}

/** What reached a node in the executions that the trigger started, once there are `count`. */
async function received(n8n, workflowId, name, count) {
	const runs = await until(async () => {
		const { results } = await n8n.rest(
			'GET',
			`/executions?filter=${JSON.stringify({ workflowId })}`,
		);
		const polled = results.filter(({ mode }) => mode === 'trigger').reverse();
		return polled.length >= count && polled;
	});
	return await Promise.all(runs.map(async ({ id }) => (await n8n.finished(id)).json(name)));
}

const hasSavedState = (n8n, id) =>
	until(async () => (await n8n.rest('GET', `/workflows/${id}`)).staticData);

/** Builds and publishes a workflow from an empty canvas. Gives its ID, and what the test button showed. */
async function build(n8n, event, url, expected) {
	const editor = await openEditor(n8n);
	try {
		await editor.addNode('Crawl4AI', event);
		await editor.fill('urls', url);
		await editor.turnOnOption('Allow Private Network', 'allowPrivateNetwork');
		const shown = await editor.testNode(expected);
		await editor.closeNode();
		await editor.addNode('No Operation');
		await editor.closeNode();
		return { id: await editor.publish(), shown };
	} finally {
		await editor.close();
	}
}

describeWith('redis-server')('in queue mode', () => {
	test.concurrent(
		'triggers built in the editor report each change once, on schedule and after a kill',
		async () => {
			const n8n = await startOwnN8n({
				EXECUTIONS_MODE: 'queue',
				QUEUE_BULL_REDIS_HOST: '127.0.0.1',
				QUEUE_BULL_REDIS_PORT: (await startRedis()).port,
				N8N_ENCRYPTION_KEY: 'shared-by-the-workers',
			});
			const worker = await n8n.startWorker();
			const posts = ['/old'];
			const site = await startSite({
				'/': linking('Home'),
				'/plans': priced(10),
				'/sitemap.xml': () => sitemap(...posts.map(site.url)),
				...Object.fromEntries(
					['old', 'first', 'second'].map((name) => [`/${name}`, page(`The ${name} post`)]),
				),
			});
			const changed = await build(n8n, 'On page changed', site.url('/plans'), 'Plans');
			const added = await build(n8n, 'On new page', site.url(), 'The old post');
			expect([changed.shown, added.shown]).toEqual(
				Array(2).fill(expect.stringContaining('sample')),
			);
			for (const { id } of [changed, added]) await hasSavedState(n8n, id);

			site.routes['/plans'] = priced(12);
			posts.push('/first');
			for (const { id } of [changed, added]) await received(n8n, id, LAST_NODE, 1);
			await n8n.restart(() => {
				site.routes['/plans'] = priced(15);
				posts.push('/second');
			});
			expect(await received(n8n, changed.id, LAST_NODE, 2)).toMatchObject([
				[{ diff: { markdown: '- The Pro plan costs ~~$10~~ **$12** a month.' } }],
				[{ diff: { markdown: '- The Pro plan costs ~~$12~~ **$15** a month.' } }],
			]);
			expect(await received(n8n, added.id, LAST_NODE, 2)).toMatchObject([
				[{ change: 'new', title: 'The first post' }],
				[{ change: 'new', title: 'The second post' }],
			]);
			expect(worker.log().match(/Worker finished execution/g).length).toBeGreaterThanOrEqual(4);
		},
	);
});

test.concurrent(
	'the price monitor records a shop that was down at first, and reports a price after a kill',
	async () => {
		const n8n = await startOwnN8n({});
		const site = await startDemoSite();
		const draft = example('price-monitor', site);
		draft.node('Watch prices').parameters.pollTimes = { item: [{ mode: 'everyMinute' }] };
		const { id, versionId } = await n8n.save(draft);
		site.routes['/shop.html'] = () => (delete site.routes['/shop.html'], 404);
		await n8n.rest('POST', `/workflows/${id}/activate`, { versionId });
		expect(await received(n8n, id, 'Tell me', 1)).toEqual([[]]);

		const shop = join(site.folder, 'shop.html');
		await n8n.restart(() =>
			writeFileSync(shop, readFileSync(shop, 'utf8').replace('24.90', '19.90')),
		);
		expect((await received(n8n, id, 'Tell me', 2))[1]).toMatchObject([
			{
				message: `Changed: Shop\n${site.url('/shop.html')}\n\n- Water valve: price ~~24.90~~ **19.90** EUR`,
			},
		]);
	},
);
