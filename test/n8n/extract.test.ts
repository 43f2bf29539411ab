import { json } from 'node:stream/consumers';
import { INPUT_CONNECTIONS, n8n, startingWith } from '../support/n8n';
import { page, startSite } from '../support/site';
import { connect, LOCAL, node } from '../support/workflow';

const tea = (n) =>
	`<li class="tea"><h2><a href="/tea/${n}">Green tea number ${n}</a></h2><b class="price">€${n}.50</b></li>`;
const list = (numbers, after = '') => page('Teas', `<ul>${numbers.map(tea).join('')}</ul>${after}`);
const SCHEMA = { baseSelector: '.tea', fields: [{ name: 'name', selector: 'h2', type: 'text' }] };

/** A stand-in for a model's server. It answers with `reply(messages)`, in OpenAI's or Ollama's format. */
async function startModel(reply) {
	const asked = [];
	const answering = (format) => async (request) => {
		const { messages } = await json(request);
		asked.push(messages);
		const content = reply(messages);
		const headers = { 'content-type': 'application/json' };
		if (content === 401) return { status: 401, headers, body: '{"error":{"message":"Wrong key"}}' };
		const message = { role: 'assistant', content: JSON.stringify(content) };
		return { headers, body: `${JSON.stringify(format(message))}\n` };
	};
	const server = await startSite({
		'/v1/chat/completions': answering((message) => ({ choices: [{ index: 0, message }] })),
		'/api/chat': answering((message) => ({ model: 'stand-in', message, done: true })),
	});
	return { server, asked };
}

const modelNodes = {
	OpenAI: async ({ server }) =>
		node(
			'Model',
			'@n8n/n8n-nodes-langchain.lmChatOpenAi',
			{ model: 'stand-in' },
			{ credentials: await n8n.credential('openAiApi', { apiKey: 'k', url: server.url('/v1') }) },
		),
	Ollama: async ({ server }) =>
		node(
			'Model',
			'@n8n/n8n-nodes-langchain.lmChatOllama',
			{ model: 'stand-in' },
			{ credentials: await n8n.credential('ollamaApi', { baseUrl: server.origin }) },
		),
};

const runWithModel = (urls, model, parameters) =>
	n8n.run({
		nodes: [
			...startingWith(urls.map((url) => ({ url }))),
			node('Node', 'extractJson', {
				url: '={{ $json.url }}',
				method: 'model',
				options: LOCAL,
				...parameters,
			}),
			model,
		],
		connections: connect(
			...INPUT_CONNECTIONS,
			['Input', 'Node'],
			['Model', 'Node', 0, 0, 'ai_languageModel'],
		),
	});

test('rows of fields turn two linked pages into one item a record', async () => {
	const site = await startSite({
		'/': list([1, 2], '<a rel="next" href="/2">more</a>'),
		'/2': list([3]),
	});
	const run = await n8n.runNode('extractJson', {
		url: site.url(),
		baseSelector: '.tea',
		fields: { values: [{ name: 'price', selector: '.price', type: 'price' }] },
		output: 'records',
		followNextPage: true,
		options: LOCAL,
	});
	expect(run.json('Node').map(({ price, url }) => [price, url])).toEqual([
		[1.5, site.url()],
		[2.5, site.url()],
		[3.5, site.url('/2')],
	]);
});

test('the schema that the automatic method returns can be passed on by an expression', async () => {
	const site = await startSite({ '/': list([1, 2, 3, 4]) });
	const source = { url: site.url(), options: LOCAL };
	const run = await n8n.run({
		nodes: [
			...startingWith([{}]),
			node('Find', 'extractJson', { ...source, method: 'auto' }),
			node('Pinned', 'extractJson', { ...source, method: 'schema', schema: '={{ $json.schema }}' }),
		],
		connections: connect(...INPUT_CONNECTIONS, ['Input', 'Find'], ['Find', 'Pinned']),
	});
	expect(run.json('Find')[0].data).toHaveLength(4);
	expect(run.json('Pinned')[0].data).toEqual(run.json('Find')[0].data);
});

test('a field called __proto__ passes through n8n and harms no other', async () => {
	const fields = [{ name: '__proto__', type: 'nested', fields: SCHEMA.fields }, ...SCHEMA.fields];
	const schema = JSON.stringify({ ...SCHEMA, fields });
	const parameters = { source: 'html', html: list([1]), method: 'schema', schema };
	const run = await n8n.runNode('extractJson', { ...parameters, output: 'records' });
	expect(run.json('Node')).toMatchObject([{ name: 'Green tea number 1', status: 200 }]);
});

describe.each(Object.keys(modelNodes))('with n8n’s %s chat model node', (name) => {
	test('selectors are written once for three pages', async () => {
		const site = await startSite({ '*': list([1, 2]) });
		const model = await startModel(() => SCHEMA);
		const urls = ['/a', '/b', '/c'].map(site.url);
		const run = await runWithModel(urls, await modelNodes[name](model), { instruction: 'Teas' });
		expect(run.error).toBeUndefined();
		const data = [{ name: 'Green tea number 1' }, { name: 'Green tea number 2' }];
		expect(run.json('Node')).toMatchObject(urls.map((url) => ({ url, schema: SCHEMA, data })));
		expect(model.asked).toHaveLength(1);
	});

	test('a JSON Schema is filled from the page’s text', async () => {
		const site = await startSite({ '/': page('Sencha') });
		const model = await startModel(([, user]) => ({
			records: [{ name: /All about (\w+)/.exec(user.content)[1] }],
		}));
		const parameters = { modelTask: 'read', output: 'records' };
		const run = await runWithModel([site.url()], await modelNodes[name](model), parameters);
		expect(run.json('Node')).toEqual([{ name: 'Sencha', url: site.url(), status: 200 }]);
	});
});

test('a model’s refusal is a node error that says so', async () => {
	const site = await startSite({ '/': list([1]) });
	const model = await modelNodes.OpenAI(await startModel(() => 401));
	const run = await runWithModel([site.url()], model, { instruction: 'Teas' });
	expect(run.error.message).toMatch(/^The chat model failed: \w/);
});

describe('a shop', () => {
	const kettle = ({ url }) =>
		page(
			`Green tea number ${url.slice(5)}`,
			`<p class="price"><del>€9</del> €${url.slice(5)}.50</p><p>SKU: T-${url.slice(5)}00</p>`,
		);
	const shop = () =>
		startSite({
			'/': list([1, 2, 3], '<p>1 <a href="/?page=2">2</a></p>'),
			'/?page=2': list([1, 4]),
			'*': kettle,
		});

	test('a product’s page is one record, with no selectors', async () => {
		const site = await shop();
		const parameters = { url: site.url('/tea/2'), method: 'product', output: 'records' };
		const run = await n8n.runNode('extractJson', { ...parameters, options: LOCAL });
		expect(run.json('Node')).toMatchObject([
			{ name: 'Green tea number 2', price: 2.5, currency: 'EUR', original_price: 9, sku: 'T-200' },
		]);
	});

	test('the first run, with nothing but a URL, gives records and a banner', async () => {
		const site = await shop();
		const run = await n8n.runNode('extractJson', { url: site.url(), options: LOCAL });
		expect(run.json('Node')[0].data).toHaveLength(3);
		expect(run.hints('Node')).toMatchObject([{ message: expect.stringContaining('Automatic') }]);
	});

	test('a list and its records’ pages go straight into a Data Table', async () => {
		const site = await shop();
		const texts =
			'title url currency name availability sku gtin brand image description record_page_note page_url warnings';
		const column = [
			...texts.split(' ').map((name) => ({ name, type: 'string' })),
			...['price', 'original_price', 'status'].map((name) => ({ name, type: 'number' })),
		];
		const dataTableId = { __rl: true, mode: 'name', value: 'teas' };
		const table = (name, parameters, more = {}) =>
			node(name, 'n8n-nodes-base.dataTable', parameters, { typeVersion: 1.1, ...more });
		const run = await n8n.run({
			nodes: [
				...startingWith([{}]),
				table('Create', {
					resource: 'table',
					operation: 'create',
					tableName: 'teas',
					columns: { column },
				}),
				node('Node', 'extractJson', {
					url: site.url(),
					output: 'records',
					followNextPage: true,
					openRecordPages: true,
					options: LOCAL,
				}),
				table('Insert', { dataTableId, columns: { mappingMode: 'autoMapInputData', value: {} } }),
				table('Get', { operation: 'get', dataTableId, returnAll: true }, { executeOnce: true }),
			],
			connections: connect(
				...INPUT_CONNECTIONS,
				['Input', 'Create'],
				['Create', 'Node'],
				['Node', 'Insert'],
				['Insert', 'Get'],
			),
		});
		expect(run.error).toBeUndefined();
		expect(run.json('Get').map(({ price, currency, sku }) => [price, currency, sku])).toEqual(
			[1, 2, 3, 4].map((n) => [n + 0.5, 'EUR', `T-${n}00`]),
		);
	});
});
