import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { linking, pathOf, tagged } from '../site/support';
import { example } from '../support/examples';
import { n8n, startOwnN8n } from '../support/n8n';
import { startPostgres } from '../support/postgres';
import { describeWith, startRedis } from '../support/proxies';
import { closeLater, page, startSite } from '../support/site';
import { startSupabase } from '../support/supabase';
import { startEmbeddings, startPinecone, startQdrant } from '../support/vector-apis';
import { expectEqualToSite, guide } from '../sync/store/support';
import { saveSync } from './support';

const { PYTHON_DOCS } = globalThis.nodeRequire('../../scripts/programs.mjs');
const { serveFolder } = globalThis.nodeRequire('../../scripts/file-server.mjs');

// A comma and a quote in an address must stay text in every query.
const ODD = "/docs/peas,-o'clock";

const startGarden = () =>
	startSite({
		'/docs/': tagged(linking('Index', 'beans', ODD, 'kale', 'leeks')),
		'/docs/beans': guide('Beans'),
		[ODD]: guide('Peas'),
		'/docs/kale': guide('Kale'),
	});

const byId = (value) => ({ __rl: true, mode: 'id', value });

describeWith('micromamba', 'redis-server')('the output Vector Store', () => {
	let postgres, embeddings, pinecone, redis, queue, worker;

	const NOTE = { text: 'A note of our own', metadata: { url: 'elsewhere' } };
	const pgVector = (tableName, options = {}) => ({
		type: 'PGVector',
		parameters: { tableName, options },
		credential: ['postgres', postgres.login],
		rows: () => postgres.rows(`SELECT text, metadata FROM ${tableName} ORDER BY id`),
	});
	const addNote = (table, column) =>
		postgres.execute(
			`INSERT INTO ${table} (${column}, metadata) VALUES ('${NOTE.text}', '${JSON.stringify(NOTE.metadata)}')`,
		);

	const STORES = {
		PGVector: async () => ({
			...pgVector('documentation'),
			addNote: () => addNote('documentation', 'text'),
		}),
		'PGVector with its own columns and a collection': async () => {
			postgres.execute(`CREATE EXTENSION IF NOT EXISTS vector;
				CREATE TABLE own ("Key" bigserial PRIMARY KEY, body text, facts json, place vector(3))`);
			const columns = {
				idColumnName: 'Key',
				contentColumnName: 'body',
				metadataColumnName: 'facts',
			};
			return {
				...pgVector('own', {
					columnNames: { values: { ...columns, vectorColumnName: 'place' } },
					collection: { values: { useCollection: true, collectionName: 'garden' } },
				}),
				rows: () => postgres.rows('SELECT body AS text, facts AS metadata FROM own ORDER BY "Key"'),
				addNote: () =>
					postgres.execute(
						`INSERT INTO own (body, facts) SELECT '${NOTE.text}', facts FROM own LIMIT 1`,
					),
			};
		},
		Supabase: async () => ({
			type: 'Supabase',
			parameters: { tableName: byId('documents') },
			credential: ['supabaseApi', await startSupabase(postgres)],
			rows: () => postgres.rows('SELECT content AS text, metadata FROM documents ORDER BY id'),
			addNote: () => addNote('documents', 'content'),
		}),
		Qdrant: async () => {
			const { url, points } = await startQdrant();
			return {
				type: 'Qdrant',
				parameters: { qdrantCollection: byId('docs') },
				credential: ['qdrantApi', { qdrantUrl: url }],
				rows: () => [...points.values()].map(({ content: text, metadata }) => ({ text, metadata })),
				addNote: () => points.set('7', { content: NOTE.text, metadata: NOTE.metadata }),
			};
		},
		Pinecone: async () => ({
			host: queue,
			type: 'Pinecone',
			parameters: { pineconeIndex: byId('docs'), options: { pineconeNamespace: 'manual' } },
			credential: ['pineconeApi', { apiKey: 'k' }],
			rows: () =>
				[...pinecone.records.values()].map(({ metadata }) => ({ text: metadata.text, metadata })),
			addNote: () => pinecone.records.set('7', { metadata: { text: NOTE.text } }),
		}),
	};

	beforeAll(async () => {
		[postgres, embeddings, pinecone, redis] = [
			await startPostgres(),
			await startEmbeddings(),
			await startPinecone(),
			await startRedis(),
		];
		queue = await startOwnN8n({
			EXECUTIONS_MODE: 'queue',
			OFFLOAD_MANUAL_EXECUTIONS_TO_WORKERS: 'true',
			QUEUE_BULL_REDIS_HOST: '127.0.0.1',
			QUEUE_BULL_REDIS_PORT: redis.port,
			N8N_ENCRYPTION_KEY: 'shared-by-the-workers',
			NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, '../support/pinecone-redirect.js'))}`,
			PINECONE_STAND_IN: pinecone.url,
		});
		worker = await queue.startWorker();
	}, 600_000);

	test.each(Object.keys(STORES))('keeps %s equal to the site', async (name) => {
		const [site, store] = [await startGarden(), await STORES[name]()];
		const night = await saveSync(store.host ?? n8n, site, embeddings, store);
		const isNote = ({ text }) => text === NOTE.text;
		const ours = () => store.rows().filter((row) => !isNote(row));
		const expectInStep = () => expectEqualToSite(ours(), site.url('/docs/'));

		expect((await night()).summary.chunks.embedded).toBe(10);
		await expectInStep();
		store.addNote();
		const before = structuredClone(store.rows());
		expect(await night()).toMatchObject({ summary: { bytes: 0 }, changes: [] });
		expect(embeddings.texts).toEqual([]);
		expect(store.rows()).toEqual(before);

		site.routes[ODD] = guide('Peas', { Soil: 0, Light: 2 });
		site.routes['/docs/kale'] = 404;
		site.routes['/docs/beans'] = 500;
		site.routes['/docs/leeks'] = page('Leeks');
		embeddings.left = 0;
		await night(expect.stringMatching(/The embeddings model failed.*next run goes on/));
		expect(store.rows()).toHaveLength(before.length);
		embeddings.left = Infinity;
		const { changes } = await night();
		expect(Object.fromEntries(changes.map(({ url, change }) => [pathOf(url), change]))).toEqual({
			[ODD]: 'changed',
			'/docs/kale': 'removed',
			'/docs/beans': 'unknown',
			'/docs/leeks': 'new',
		});
		expect(embeddings.texts).toHaveLength(2);
		site.routes['/docs/beans'] = guide('Beans');
		await expectInStep();
		expect((await night()).changes).toEqual([]);
		expect(store.rows().filter(isNote)).toEqual(before.filter(isNote));
	});

	test('refuses any other store before it makes a request', async () => {
		const site = await startGarden();
		const night = await saveSync(n8n, site, embeddings, { type: 'InMemory' });
		await night(expect.stringMatching(/^Vector Store: only the .* Track Changes/));
		expect([site.requests, embeddings.texts]).toEqual([[], []]);
	});

	test('in queue mode, another worker finishes what a killed one began', async () => {
		const parts = Array.from({ length: 150 }, (_, at) => [`Part ${at}`, 1]);
		const site = await startGarden();
		site.routes['/docs/kale'] = guide('Kale', Object.fromEntries(parts));
		const store = pgVector('queued');
		const night = await saveSync(queue, site, embeddings, store);
		embeddings.texts.length = 0;
		await new Promise((killed) => {
			embeddings.gate = async () =>
				embeddings.texts.length > 0 && killed(await worker.stop('SIGKILL'));
			void queue.start(night.workflow);
		});
		embeddings.gate = async () => {};
		const written = store.rows().length;
		expect(written).toBeGreaterThan(0);
		worker = await queue.startWorker();
		await night();
		await expectEqualToSite(store.rows(), site.url('/docs/'));
		expect(embeddings.texts).toHaveLength(store.rows().length - written);
	});

	test("on Python's manual, no change embeds nothing, and a one-word edit two chunks at most", async () => {
		const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-manual-'));
		closeLater(() => rmSync(folder, { recursive: true }));
		cpSync(PYTHON_DOCS, join(folder, 'docs'), { recursive: true, dereference: true });
		const serve = serveFolder(folder);
		const site = await startSite({ '*': (request, response) => void serve(request, response) });
		const night = await saveSync(n8n, site, embeddings, pgVector('python'));
		const first = await night();
		expect(first.summary.changes.new).toBeGreaterThan(450);
		// The execution keeps one batch of vectors, and not all.
		expect(first.runData.Embeddings).toHaveLength(1);
		const second = await night();
		expect([second.changes, embeddings.texts]).toEqual([[], []]);
		const file = join(folder, 'docs/library/json.html');
		writeFileSync(file, readFileSync(file, 'utf8').replace('lightweight', 'featherweight'));
		const third = await night();
		expect(third.changes).toMatchObject([{ change: 'changed' }]);
		expect([1, 2]).toContain(embeddings.texts.length);
		console.log([first, second, third].map(({ summary }) => summary.message));
	}, 900_000);
});

test('the Data Table example gives each new or changed page once, and forgets a removed one', async () => {
	const site = await startGarden();
	const draft = example('track-changes', site);
	draft.node('Crawl Site').parameters.options.delayMs = 0;
	const workflow = await n8n.save(draft);
	const night = async () => {
		const run = await n8n.run(workflow);
		expect(run.error).toBeUndefined();
		const titles = run.json('Use the pages').map(({ title }) => title);
		return { titles, rows: run.json('Known pages').length };
	};
	expect(await night()).toEqual({ titles: ['Index', 'Beans', 'Peas', 'Kale'], rows: 0 });
	Object.assign(site.routes, { [ODD]: guide('Peas', { Soil: 2 }), '/docs/kale': 404 });
	expect(await night()).toEqual({ titles: ['Peas'], rows: 4 });
	expect(await night()).toEqual({ titles: [], rows: 3 });
});
