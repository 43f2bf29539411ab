import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fixture } from '../support/documents';
import { n8n } from '../support/n8n';
import { startSite } from '../support/site';
import { connect, LOCAL, node, PACKAGE } from '../support/workflow';

test('the packed package reads a Japanese PDF, Office files and data files, and writes nothing to its folder', async () => {
	const files = {
		'/cjk.pdf': [fixture('cjk.pdf'), '北海道に新しい工場'],
		'/handbook.docx': [fixture('handbook.docx'), '| Leek |  | 90 |'],
		'/fees.xlsx': [fixture('fees.xlsx'), '| North | 04.03.2031 | $1,234.50 | 7.5% |'],
		'/prices.csv': ['a;b\nx;1', '| x | 1 |'],
		'/api.yaml': ['openapi: 3.0.0\npaths: { /tools: { get: {} } }', '## GET /tools'],
	};
	const headers = { 'content-type': 'application/octet-stream' };
	const site = await startSite(
		Object.fromEntries(Object.entries(files).map(([path, [body]]) => [path, { headers, body }])),
	);
	const items = Object.keys(files).map((path) => ({ url: site.url(path) }));
	const run = await n8n.runNode(
		'crawl4aiMarkdown',
		{ url: '={{ $json.url }}', options: LOCAL },
		{ items },
	);
	expect(run.json('Node').map((item) => item.error_message ?? item.fit_markdown)).toEqual(
		Object.values(files).map(([, expected]) => expect.stringContaining(expected)),
	);
	const folder = join(n8n.home, '.n8n/nodes/node_modules', PACKAGE);
	const changedAt = (path) => statSync(join(folder, path)).ctimeMs;
	const installedAt = changedAt('.made-from');
	const paths = readdirSync(folder, { recursive: true });
	expect(paths.filter((path) => changedAt(path) > installedAt)).toEqual([]);
});

test("both files of a Form Trigger's upload are read, with no field named", async () => {
	const formFields = {
		values: [{ fieldLabel: 'Your files', fieldType: 'file', multipleFiles: true }],
	};
	const workflow = await n8n.save({
		nodes: [
			node(
				'Form',
				'n8n-nodes-base.formTrigger',
				{ formTitle: 'Upload', formFields, options: { path: 'upload' } },
				{ typeVersion: 2.2, webhookId: 'upload' },
			),
			node('Node', 'crawl4aiMarkdown', { source: 'binary', output: 'chunks' }),
		],
		connections: connect(['Form', 'Node']),
	});
	await n8n.rest('POST', `/workflows/${workflow.id}/activate`, { versionId: workflow.versionId });
	const body = new FormData();
	for (const name of ['north.docx', 'south.docx'])
		body.append('field-0', new Blob([fixture('handbook.docx')]), name);
	while ((await fetch(`${n8n.url}/form/upload`)).status === 404) await sleep(100);
	expect((await fetch(`${n8n.url}/form/upload`, { method: 'POST', body })).status).toBe(200);
	const filter = encodeURIComponent(JSON.stringify({ workflowId: workflow.id }));
	const { results } = await n8n.rest('GET', `/executions?filter=${filter}`);
	const chunks = (await n8n.finished(results[0].id)).json('Node');
	expect([...new Set(chunks.map(({ file_name }) => file_name))]).toEqual([
		'north.docx',
		'south.docx',
	]);
	expect(new Set(chunks.map(({ id }) => id)).size).toBe(chunks.length);
});
