import { linking } from '../../site/support';
import { givenItems, runWorkflow } from '../../support/engine';
import { page, startSite } from '../../support/site';
import { connect, LOCAL, node } from '../../support/workflow';

/** Stands for n8n's Qdrant node, whose collection may be an expression. */
function storeNode(collections, wrap = (store) => store) {
	const pointsOf = (name) => (collections[name] ??= new Map());
	const client = {
		scroll: async (name) => ({
			points: [...pointsOf(name)].map(([id, payload]) => ({ id, payload })),
		}),
		upsert: async (name, { points }) =>
			points.forEach(({ id, payload }) => pointsOf(name).set(id, payload)),
		batchUpdate: async (name, { operations }) =>
			operations.forEach(({ set_payload: { points, key, payload } }) =>
				Object.assign(pointsOf(name).get(points[0])[key], payload),
			),
		delete: async (name, { points }) => points.forEach((id) => pointsOf(name).delete(id)),
	};
	return {
		description: {
			name: 'store',
			version: 1,
			group: [],
			inputs: [],
			outputs: ['ai_vectorStore'],
			properties: [{ name: 'collection', type: 'string', default: '' }],
		},
		async supplyData(index) {
			const store = {
				_vectorstoreType: () => 'qdrant',
				embeddings: { embedDocuments: async (texts) => texts.map(() => [1]) },
				client,
				collectionName: this.getNodeParameter('collection', index),
				contentPayloadKey: 'content',
				metadataPayloadKey: 'metadata',
			};
			return { response: wrap(store) };
		},
	};
}

const syncItems = (items, store) =>
	runWorkflow({
		nodes: [
			givenItems('Input', items),
			node('Node', 'crawlSite', { url: '={{ $json.url }}', output: 'vectorStore', options: LOCAL }),
			node('Store', 'test.store', { collection: '={{ $json.collection ?? "docs" }}' }),
		],
		connections: connect(['Input', 'Node'], ['Store', 'Node', 0, 0, 'ai_vectorStore']),
		types: { 'test.store': store },
	});

const smallSite = () =>
	startSite({ '/': linking('Home', '/a/'), '/a/': linking('Apples', 'b'), '/a/b': page('Beans') });

const titles = (points) => [...points.values()].map(({ metadata }) => metadata.title).sort();

test('start URLs that overlap or repeat store each page once, also behind a reranker', async () => {
	const [site, collections] = [await smallSite(), {}];
	const items = ['/', '/a/', '/'].map((path) => ({ url: site.url(path) }));
	const store = storeNode(collections, (vectorStore) => ({ vectorStore, reranker: {} }));
	const first = await syncItems(items, store);
	expect(first.json('Node')).toMatchObject([{ url: site.url() }, { url: site.url('/a/') }]);
	expect(titles(collections.docs)).toEqual(['Apples', 'Beans', 'Home']);
	expect((await syncItems(items, store)).json('Node', 1)).toEqual([]);
});

test('each item goes to the collection that it names', async () => {
	const [site, collections] = [await smallSite(), {}];
	const items = [
		{ url: site.url('/a/'), collection: 'one' },
		{ url: site.url('/a/'), collection: 'two' },
	];
	await syncItems(items, storeNode(collections));
	expect(Object.values(collections).map(titles)).toEqual(Array(2).fill(['Apples', 'Beans']));
});

test("one site's bad night fails the node when the other sites are done", async () => {
	const [down, up, collections] = [await smallSite(), await smallSite(), {}];
	const store = storeNode(collections);
	await syncItems([{ url: down.url() }], store);
	down.routes['/'] = 403;
	up.routes['/a/b'] = () => new Promise((answer) => setTimeout(answer, 300, page('Beans')));
	const run = await syncItems([{ url: down.url() }, { url: up.url() }], store);
	expect(run.error.message).toMatch(/could not be read, so its 3 known pages were not checked/);
	expect(collections.docs.size).toBe(6);
});

test('a store of another kind is refused before any request', async () => {
	const site = await smallSite();
	const store = storeNode({}, (it) => ({ ...it, _vectorstoreType: () => 'memory' }));
	const run = await syncItems([{ url: site.url() }], store);
	expect(run.error.message).toMatch(/^Vector Store: only the .* turn on Track Changes/);
	expect(site.requests).toEqual([]);
});
