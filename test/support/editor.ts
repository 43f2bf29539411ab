const load = globalThis.nodeRequire;

/** n8n's editor on an empty canvas, in Chromium, for a test to use as a person does. */
export async function openEditor({ url, cookie }) {
	const executablePath = load('../../dist/src/browser/pool/find-executable.js').findExecutable();
	const browser = await load('playwright-core').chromium.launch({ executablePath });
	const context = await browser.newContext({ viewport: { width: 1600, height: 1000 } });
	const [name, value] = cookie.split('=');
	await context.addCookies([{ name, value, url }]);
	await context.route(
		({ origin }) => origin !== url,
		(route) => route.abort(),
	);
	const page = await context.newPage();
	page.setDefaultTimeout(90_000);
	await page.goto(`${url}/workflow/new`);
	const byId = (id) => page.locator(`[data-test-id="${id}"]`);
	const field = (parameter) => byId(`parameter-input-${parameter}`);
	return {
		page,
		byId,
		close: () => browser.close(),
		/** Adds a node at the end of the workflow, which opens its panel. */
		async addNode(title, action = undefined) {
			await byId('canvas-plus-button').or(byId('canvas-handle-plus')).click();
			await byId('node-creator-search-bar').fill(title);
			await byId('node-creator-item-name').filter({ hasText: title }).first().click();
			if (action) await byId('node-creator-item-name').filter({ hasText: action }).first().click();
			await byId('node-parameters').waitFor();
		},
		fill: (parameter, text) => field(parameter).locator('input, textarea').first().fill(text),
		async turnOnOption(label, parameter) {
			await byId('collection-parameter-add').click();
			await page.getByText(label, { exact: true }).locator('visible=true').click();
			await field(parameter).locator('.el-switch').click();
		},
		/** Presses the node's test button, and gives the text of its output. */
		async testNode(expected) {
			await byId('node-execute-button').first().click();
			await byId('output-panel').getByText(expected).first().waitFor();
			return await byId('output-panel').innerText();
		},
		closeNode: () => byId('ndv-close-button').click(),
		/** Gives the workflow's ID. */
		async publish() {
			await byId('workflow-open-publish-modal-button').click();
			const published = page.waitForResponse(/\/(activate|publish)$/);
			await byId('workflow-publish-button').click();
			return (await (await published).json()).data.id;
		},
	};
}
