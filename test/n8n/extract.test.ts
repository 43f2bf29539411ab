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
