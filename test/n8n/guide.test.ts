// Follows docs/guide.md in the real editor. `npm run screenshots` also rewrites the guide's pictures.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { openEditor } from '../support/editor';
import { startDemoSite } from '../support/examples';
import { startMembersSite } from '../support/members-site';
import { n8n } from '../support/n8n';
import { startPostgres } from '../support/postgres';
import { startSite } from '../support/site';
import { describeWith } from '../support/proxies';
import { startEmbeddings } from '../support/vector-apis';

/** The parts of the window that the pictures show. */
const PANEL = { x: 146, y: 66, width: 1108, height: 708 };
const FORM = { x: 194, y: 82, width: 892, height: 420 };
const CANVAS = { x: 340, y: 130, width: 720, height: 578 };

let editor, site;

beforeEach(async () => {
	site = await startDemoSite();
	editor = await openEditor(n8n);
});
afterEach(() => editor.close());

async function picture(name, clip = undefined) {
	if (!process.env.SCREENSHOTS) return;
	await editor.page.mouse.move(0, 0);
	await editor.page.screenshot({
		path: join(__dirname, `../../docs/images/${name}.png`),
		clip,
		animations: 'disabled',
		style: '.el-notification, .el-popper { display: none }',
	});
}

const allowDemoSite = () => editor.turnOnOption('Allow Private Network', 'allowPrivateNetwork');

/** Gives the output the room of the input panel, and chooses its view. */
async function showOutputAs(view) {
	await editor.byId('panel-drag-button').hover();
	await editor.page.mouse.down();
	await editor.page.mouse.move(100, 60, { steps: 4 });
	await editor.page.mouse.up();
	await editor.byId(`radio-button-${view}`, editor.byId('output-panel')).click();
	await editor
		.byId('parameter-item')
		.first()
		.evaluate((first) => first.scrollIntoView(false));
}

function editPage(path, before, after) {
	const file = join(site.folder, path);
	writeFileSync(file, readFileSync(file, 'utf8').replace(before, after));
}

const asJson = (value) => ({
	headers: { 'content-type': 'application/json' },
	body: JSON.stringify(value),
});

test('read pages', async () => {
	await editor.addFirstStep('Trigger manually');
	await editor.addNode('Crawl4AI Markdown');
	await editor.fill('url', site.url('/docs/install.html'));
	await allowDemoSite();
	expect(await editor.testNode('fit_markdown')).toContain('# Install');
	await showOutputAs('schema');
	await picture('read-page', PANEL);
});

test('read a whole site', async () => {
	await editor.addFirstStep('Trigger manually');
	await editor.addNode('Crawl Site');
	await editor.fill('url', site.url('/docs/'));
	await allowDemoSite();
	expect(await editor.testNode('fit_markdown')).toContain('12 requests per day');
});

describeWith('micromamba')('with PostgreSQL', () => {
	test('keep a knowledge base', async () => {
		const [postgres, embeddings] = [await startPostgres(), await startEmbeddings()];
		await editor.addFirstStep('On a schedule');
		await editor.closeNode();
		await editor.addNode('Crawl Site');
		await editor.fill('url', site.url('/docs/'));
		await editor.fill('maxPages', '1000');
		await editor.choose('output', 'Vector Store');
		await allowDemoSite();
		await editor.closeNode();

		await editor.attachNode('ai_vectorStore', 'Postgres PGVector Store');
		await editor.newCredential(postgres.login);
		await editor.saveCredential();
		await editor.fill('tableName', 'documentation');
		await editor.closeNode();
		await editor.attachNode('ai_embedding', 'Embeddings OpenAI');
		await editor.newCredential({ apiKey: 'key', url: embeddings.url });
		await editor.saveCredential();
		await editor.closeNode();

		await editor.byId('tidy-up-button').click();
		await editor.byId('execute-workflow-button').click();
		await editor.page.getByText('Workflow executed successfully').waitFor();
		await picture('knowledge-base', CANVAS);
		const stored = () => JSON.stringify(postgres.rows('SELECT text FROM documentation'));
		expect(stored()).toContain('12 requests per day');

		editPage('docs/limits.html', '12 requests', '20 requests');
		await editor.openNode('Crawl Site');
		await editor.testNode('1 chunk was embedded');
		expect(stored()).toContain('20 requests per day');
		expect(stored()).not.toContain('12 requests per day');
		await editor.closeNode();
		await editor.publish();
	});
});

test('watch pages', async () => {
	const messages = [];
	const chat = await startSite({
		'*': async (request) => {
			if (request.method === 'POST') messages.push((await json(request)).content);
			return asJson({});
		},
	});
	await editor.addNode('Crawl4AI', 'On page changed');
	await editor.fill('urls', site.url('/shop.html'));
	await allowDemoSite();
	await editor.testNode('sample');
	await showOutputAs('schema');
	await picture('watch-pages', PANEL);
	await editor.closeNode();

	await editor.addNode('Discord', 'Send a message');
	await editor.choose('authentication', 'Webhook');
	await editor.newCredential({ webhookUri: chat.url('/hook') });
	await editor.saveCredential();
	await editor.dragField('message', 'content');
	await editor.closeNode();
	const id = await editor.publish();

	while (!(await n8n.rest('GET', `/workflows/${id}`)).staticData)
		await editor.page.waitForTimeout(500);
	editPage('shop.html', '12.50', '9.90');
	while (messages.length === 0) await editor.page.waitForTimeout(500);
	expect(messages).toEqual([expect.stringContaining('~~€12.50~~ **€9.90**')]);
	await n8n.rest('POST', `/workflows/${id}/deactivate`, {});
});

test('get products into a sheet', async () => {
	await editor.addFirstStep('Trigger manually');
	await editor.addNode('Extract JSON');
	await editor.fill('url', site.url('/shop.html'));
	await editor.choose('method', 'Automatic');
	await editor.choose('output', 'Records');
	await allowDemoSite();
	expect(await editor.testNode('Vent motor')).toMatch(/12\.5\s+EUR/);
	await showOutputAs('table');
	await picture('products', PANEL);
	await editor.closeNode();

	await editor.addNode('Convert to File', 'Convert to XLSX');
	await editor.testNode('File.xlsx');
	const download = editor.page.waitForEvent('download');
	await editor.byId('output-panel').getByRole('button', { name: 'Download' }).click();
	const body = readFileSync(await (await download).path());
	const { readPages } = globalThis.nodeRequire('../../dist/src/index.js');
	const [sheet] = await readPages([{ body, fileName: 'File.xlsx' }]);
	expect(sheet.fit_markdown).toMatch(/\| Moisture sensor \|.* 12\.5 \| EUR \|/);
});

test('give an agent the web', async () => {
	/** A stand-in for a model: it searches the site, and quotes from the best passage. */
	const respond = async (request) => {
		const { input, tools } = await json(request);
		const result = input.find(({ type }) => type === 'function_call_output');
		const [urlField] = tools[0].parameters.required;
		const call = {
			type: 'function_call',
			id: 'fc_1',
			call_id: 'call_1',
			name: tools[0].name,
			arguments: JSON.stringify({ [urlField]: site.url('/docs/'), query: 'requests per day' }),
		};
		const reply = ({ text, source_url }) => ({
			type: 'message',
			id: 'msg_1',
			role: 'assistant',
			content: [
				{
					type: 'output_text',
					text: `${text.split('\n\n').at(-2)} ${source_url}`,
					annotations: [],
				},
			],
		});
		const output = [result ? reply(JSON.parse(result.output)[0].passages[0]) : call];
		return asJson({ id: 'resp_1', object: 'response', status: 'completed', output });
	};
	const model = await startSite({
		'/v1/responses': respond,
		'/v1/models': asJson({ data: [{ id: 'gpt-5-mini' }] }),
	});
	await editor.addFirstStep('On chat message');
	await editor.closeNode();
	await editor.addNode('AI Agent');
	await editor.closeNode();
	await editor.attachNode('ai_languageModel', 'OpenAI Chat Model');
	await editor.newCredential({ apiKey: 'key', url: model.url('/v1') });
	await editor.saveCredential();
	await editor.closeNode();
	await editor.attachNode('ai_tool', 'Crawl Site Tool');
	await editor.field('url').hover();
	await editor.byId('from-ai-override-button').first().click();
	await allowDemoSite();
	await editor.closeNode();

	await editor.byId('workflow-chat-button').click();
	await editor.byId('chat-input').fill(`How many requests a day does ${site.url('/docs/')} allow?`);
	await editor.page.keyboard.press('Enter');
	await editor.page.getByText('12 requests per day').first().waitFor();
	await editor.byId('zoom-to-fit').click();
	await picture('agent');
});

test('read a site behind a login', async () => {
	const members = await startMembersSite();
	await editor.addFirstStep('Trigger manually');
	await editor.addNode('Crawl Site');
	await editor.fill('url', members.url('/'));
	await allowDemoSite();
	await editor.choose('siteLogin', 'Form Login');
	await editor.newCredential(members.login);
	await picture('login', FORM);
	await editor.saveCredential();
	expect(members.state.posts).toHaveLength(1);
	expect(await editor.testNode('The notes of the club')).toMatch(/Pages Branch \(4 items\)/);
});
