import { randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { example, released, startDemoSite, VERSIONS } from '../support/examples';
import { n8n } from '../support/n8n';
import { closeLater, page, startSite } from '../support/site';
import { LOCAL } from '../support/workflow';

const { Client } = globalThis.nodeRequire('@modelcontextprotocol/sdk/client/index.js');
const { StreamableHTTPClientTransport } = globalThis.nodeRequire(
	'@modelcontextprotocol/sdk/client/streamableHttp.js',
);
const { countTokens } = globalThis.nodeRequire('../../dist/src/chunks/tokens.js');
const { serveFolder } = globalThis.nodeRequire('../../scripts/file-server.mjs');
const { PYTHON_DOCS } = globalThis.nodeRequire('../../scripts/programs.mjs');

const sections = Array.from(
	{ length: 60 },
	(_, bed) =>
		`<h2>Bed ${bed}</h2><p>${`Bed number ${bed} is watered at dawn and weeded on Fridays. `.repeat(12)}</p>`,
);
const LONG = page(
	'Beds',
	`${sections.join('')}<h2>Compost</h2><p>Turn the compost heap once a month.</p>`,
);

describe('under the MCP Server Trigger', () => {
	let site, client;
	const connect = async (token, path = 'crawl4ai') => {
		const opened = new Client({ name: 'test', version: '1' });
		const requestInit = { headers: { authorization: `Bearer ${token}` } };
		await opened.connect(
			new StreamableHTTPClientTransport(new URL(`${n8n.url}/mcp/${path}`), { requestInit }),
		);
		closeLater(() => opened.close());
		return opened;
	};
	const call = async (name, args) =>
		JSON.parse((await client.callTool({ name, arguments: args })).content[0].text)[0];

	beforeAll(async () => {
		site = await startDemoSite();
		site.routes['/long'] = LONG;
		const workflow = example('mcp-server', site);
		workflow.node('MCP server').credentials = await n8n.credential('httpBearerAuth', {
			token: 'right',
		});
		await n8n.publish(await n8n.save(workflow), '/mcp/crawl4ai');
		client = await connect('right');
	});

	test('a wrong token is refused', async () => {
		await expect(connect('wrong')).rejects.toMatchObject({ code: 403 });
	});

	test('the server of 0.1.0 still answers', async () => {
		const workflow = released('mcp-server', site);
		Object.assign(workflow.node('MCP server'), {
			webhookId: randomUUID(),
			credentials: await n8n.credential('httpBearerAuth', { token: 'old' }),
		});
		workflow.node('MCP server').parameters.path = 'released';
		await n8n.publish(await n8n.save(workflow), '/mcp/released');
		const old = await connect('old', 'released');
		const answer = async (name, path) =>
			(await old.callTool({ name, arguments: { url: site.url(path) } })).content[0].text;
		expect(await answer('Read_page', '/docs/limits.html')).toContain('12 requests per day');
		expect(await answer('Read_site', '/docs/')).toContain('first frost');
		expect(await answer('List_records', '/shop.html')).toContain('Vent motor');
	});

	test('the tools need only a URL', async () => {
		const { tools } = await client.listTools();
		const offered = tools.map(({ name, inputSchema }) => [
			name,
			inputSchema.required,
			Object.keys(inputSchema.properties).sort(),
		]);
		expect(offered.sort()).toEqual([
			['List_records', ['url'], ['part', 'url']],
			['Read_page', ['url'], ['part', 'query', 'url']],
			['Read_site', ['url'], ['part', 'query', 'url']],
		]);
	});

	test('a short page is its main content and little else', async () => {
		const url = site.url('/docs/limits.html');
		expect(await call('Read_page', { url })).toEqual({
			url,
			status: 200,
			success: true,
			title: 'Limits',
			fit_markdown: '# Limits\n\n12 requests per day.\n\nNo weekend support.',
		});
	});

	test('a long page comes in parts within the budget, which together lose nothing', async () => {
		const url = site.url('/long');
		const parts = [await call('Read_page', { url })];
		while (/Call again with part/.test(parts.at(-1).note))
			parts.push(await call('Read_page', { url, part: parts.length + 1 }));
		expect(parts.length).toBeGreaterThan(2);
		for (const part of parts) expect(countTokens(part.fit_markdown)).toBeLessThanOrEqual(4000);
		const [whole] = (await n8n.runNode('crawl4aiMarkdown', { source: 'html', html: LONG })).json(
			'Node',
		);
		expect(parts.map((part) => part.fit_markdown).join('\n\n')).toBe(whole.fit_markdown);
		expect((await call('Read_page', { url, part: 99 })).note).toBe(
			`There is no part 99. The last part is ${parts.length}.`,
		);
	});

	test('a query narrows a page, and one without a match says what to do', async () => {
		const { passages } = await call('Read_page', { url: site.url('/long'), query: 'compost' });
		expect(passages).toEqual([
			{ source_url: site.url('/long'), text: expect.stringContaining('Turn the compost heap') },
		]);
		expect((await call('Read_page', { url: site.url('/long'), query: 'zebra' })).note).toMatch(
			/other keywords/,
		);
	});

	test("a question about Python's manual is answered by the first call, and the next part costs no request", async () => {
		const serve = serveFolder(PYTHON_DOCS);
		const manual = await startSite({ '*': (request, response) => void serve(request, response) });
		const asked = { url: manual.url('/'), query: 'How does csv DictReader name the fields?' };
		const { passages, note } = await call('Read_site', asked);
		expect(passages[0]).toEqual({
			source_url: manual.url('/library/csv.html#csv.DictReader'),
			text: expect.stringContaining('the values in the first row'),
		});
		expect(countTokens(JSON.stringify(passages))).toBeLessThan(4400);
		expect(note).toMatch(/part 2/);
		const requests = manual.requests.length;
		expect((await call('Read_site', { ...asked, part: 2 })).passages).not.toEqual([]);
		expect(manual.requests).toHaveLength(requests);
	});

	test('a list gives its records', async () => {
		const { data } = await call('List_records', { url: site.url('/shop.html') });
		expect(data.map((record) => record.title)).toEqual([
			'Controller',
			'Moisture sensor',
			'Water valve',
			'Vent motor',
		]);
	});

	test.each(['Read_page', 'Read_site', 'List_records'])(
		'a failure of %s is a sentence to act on',
		async (tool) => {
			expect(await call(tool, { url: site.url('/members') })).toMatchObject({
				success: false,
				error_message: expect.stringMatching(
					/^The site answered 403 Forbidden\. Do not ask for this URL again\./,
				),
			});
		},
	);
});

test.each(VERSIONS)("the AI Agent %s gets each tool's answer", async (_, example) => {
	const site = await startDemoSite();
	const calls = [
		['Read_page', { url: site.url('/docs/limits.html') }],
		['Read_site', { url: site.url('/docs/'), query: 'frost' }],
		['List_records', { url: site.url('/shop.html') }],
	];
	/** A stand-in for a model: it calls each tool once, and then repeats what they answered. */
	const chat = async (request) => {
		const answers = (await json(request)).messages.filter(({ role }) => role === 'tool');
		const [name, args] = calls[answers.length] ?? [];
		const tool_calls = [
			{
				id: `call_${answers.length}`,
				type: 'function',
				function: { name, arguments: JSON.stringify(args) },
			},
		];
		const message = name
			? { content: null, tool_calls }
			: { content: answers.map(({ content }) => content).join('\n') };
		const body = JSON.stringify({
			choices: [{ index: 0, message: { role: 'assistant', ...message } }],
		});
		return { headers: { 'content-type': 'application/json' }, body };
	};
	const model = await startSite({ '/v1/chat/completions': chat });
	const workflow = example('agent', site);
	workflow.node('Chat model').credentials = await n8n.credential('openAiApi', {
		apiKey: 'k',
		url: model.url('/v1'),
	});
	Object.assign(workflow.node('Chat').parameters, { public: true, mode: 'webhook' });
	const path = `/webhook/${workflow.node('Chat').webhookId}/chat`;
	const saved = await n8n.save(workflow);
	await n8n.publish(saved, path);
	const response = await fetch(n8n.url + path, {
		method: 'POST',
		headers: { 'content-type': 'application/json' },
		body: JSON.stringify({
			action: 'sendMessage',
			sessionId: '1',
			chatInput: 'What are the limits?',
		}),
	});
	const { output } = await response.json();
	await n8n.unpublish(saved);
	expect(output).toMatch(/12 requests per day[^]*first frost[^]*Vent motor/);
	expect(output).not.toMatch(/raw_markdown|Your account/);
});

test('without an agent, Search Results gives the best passage first', async () => {
	const site = await startDemoSite();
	const run = await n8n.runNode('crawlSite', {
		url: site.url('/docs/'),
		output: 'search',
		searchQuery: 'What must I do before the first frost?',
		options: LOCAL,
	});
	expect(run.json('Node')[0]).toMatchObject({
		url: site.url('/docs/watering.html'),
		text: expect.stringContaining('first frost'),
		score: expect.any(Number),
	});
});
