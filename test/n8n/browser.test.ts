import { shell, startRemoteChromium } from '../browser/support';
import { n8n } from '../support/n8n';
import { freePort } from '../support/proxies';
import { startSite } from '../support/site';
import { LOCAL } from '../support/workflow';

const startApp = () =>
	startSite({
		'/': shell(`show('<h1>Rake</h1>' + await get('/price'))`),
		'/price': 'It costs 12 euros.',
	});

test('an app is rendered by the installed browser, with its screenshot', async () => {
	const options = { ...LOCAL, screenshot: true };
	const run = await n8n.runNode('crawl4aiMarkdown', { url: (await startApp()).url(), options });
	expect(run.items('Node')).toMatchObject([
		{
			json: { fit_markdown: '# Rake\n\nIt costs 12 euros.', fetched_with: 'browser' },
			binary: { screenshot: { mimeType: 'image/png' } },
		},
	]);
});

test('the Remote Browser credential passes its test and renders, and a wrong one fails it', async () => {
	const type = 'crawl4aiBrowserApi';
	const tested = async (data) => {
		const credentials = { ...(await n8n.credential(type, data))[type], type, data };
		return await n8n.rest('POST', '/credentials/test', { credentials });
	};
	const { browser } = await startRemoteChromium();
	expect(await tested(browser)).toMatchObject({ status: 'OK' });
	expect(await tested({ endpoint: `127.0.0.1:${await freePort()}` })).toMatchObject({
		status: 'Error',
		message: expect.stringContaining('ECONNREFUSED'),
	});
	const credentials = await n8n.credential(type, browser);
	const parameters = { url: (await startApp()).url(), options: LOCAL };
	const run = await n8n.runNode('crawl4aiMarkdown', parameters, { credentials });
	expect(run.json('Node')[0].fit_markdown).toContain('12 euros');
});
