import { closeLater } from './site';

const load = globalThis.nodeRequire;

/** n8n's editor on an empty canvas, in Chromium, for a test to use as a person does. */
export async function openEditor({ url, cookie }) {
	const executablePath = load('../../dist/src/browser/pool/find-executable.js').findExecutable();
	const browser = await load('playwright-core').chromium.launch({ executablePath });
	const close = closeLater(() => browser.close());
	const context = await browser.newContext({
		viewport: { width: 1280, height: 800 },
		reducedMotion: 'reduce',
	});
	const [name, value] = cookie.split('=');
	await context.addCookies([{ name, value, url }]);
	await context.route(
		({ origin }) => origin !== url,
		(route) => route.abort(),
	);
	const page = await context.newPage();
	page.setDefaultTimeout(90_000);
	await page.goto(`${url}/workflow/new`);
	const byId = (id, within = page) => within.locator(`[data-test-id="${id}"]`);
	const field = (parameter) => byId(`parameter-input-${parameter}`).last();
	/** An entry of an open list, whose label may follow its group's. */
	const entry = (label) =>
		page
			.locator('[role=option]:visible, [role=menuitem]:visible')
			.filter({ hasText: new RegExp(`^\\s*(\\w+: )?${label}`) })
			.first();
	const onCanvas = (node) => page.locator(`[data-test-id="canvas-node"][data-node-name="${node}"]`);

	/** Chooses a node in the open list of nodes, which opens its panel. */
	async function pick(title, action = undefined) {
		const named = (text) => byId('node-creator-item-name').filter({ hasText: text }).first();
		await byId('node-creator-item-name').first().waitFor();
		// A short list has no search, and a long one is filtered after a pause.
		const search = byId('node-creator-search-bar').last();
		if (await search.isVisible()) await search.fill(title);
		await page.waitForTimeout(500);
		await named(title).click();
		if (action) await named(action).click();
		// A community node shows its details first.
		const add = page.getByRole('button', { name: 'Add to workflow' });
		await add.or(byId('node-parameters')).first().waitFor();
		if (await add.isVisible()) await add.click();
		await byId('node-parameters').waitFor();
	}

	async function fill(parameter, text) {
		await field(parameter).locator('input, textarea').first().fill(text);
		await page.keyboard.press('Tab');
	}

	async function closeNode() {
		// The editor stores what was typed after a pause.
		await page.waitForTimeout(500);
		await byId('ndv-close-button').click();
		await byId('ndv').waitFor({ state: 'hidden' });
	}

	return {
		page,
		byId,
		field,
		fill,
		close,
		closeNode,
		/** Chooses one of the triggers that an empty canvas offers. */
		async addFirstStep(label) {
			await byId('canvas-plus-button').click();
			await byId('node-creator-item-name').getByText(label).click();
		},
		/** Adds a node at the end of the workflow, which opens its panel. */
		async addNode(title, action = undefined) {
			const end = byId('canvas-handle-plus', byId('canvas-node-output-handle'));
			await byId('canvas-plus-button').or(end).first().click();
			await pick(title, action);
		},
		/** Adds a node at a connector under another, such as `ai_tool`. */
		async attachNode(connector, title) {
			await byId('zoom-to-fit').click();
			const handle = `[data-test-id="canvas-node-input-handle"][data-connection-type="${connector}"]`;
			await byId('canvas-handle-plus', page.locator(handle)).click();
			await pick(title);
		},
		/** Drags a field of the input panel into a parameter. */
		async dragField(name, parameter) {
			await byId('ndv-input-panel')
				.locator(`[data-target="mappable"][data-name="${name}"]`)
				.first()
				.hover();
			await page.mouse.down();
			const { x, y } = await field(parameter).boundingBox();
			await page.mouse.move(x + 30, y + 15, { steps: 8 });
			await page.mouse.up();
		},
		openNode: (node) => onCanvas(node).dblclick(),
		async choose(parameter, label) {
			await field(parameter).locator('input').click();
			await entry(label).click();
		},
		async turnOnOption(label, parameter) {
			await byId('collection-parameter-add').last().click();
			await entry(label).click();
			await field(parameter).locator('.el-switch').click();
		},
		/** Opens a new credential for the open node, and types the values of its fields. */
		async newCredential(values) {
			const [first, list] = [byId('node-credentials-empty-state'), byId('node-credentials-select')];
			await first.getByRole('button').or(list).first().click();
			if (await list.isVisible()) await byId('node-credentials-select-item-new').click();
			await byId('editCredential-modal').waitFor();
			for (const [parameter, text] of Object.entries(values)) await fill(parameter, String(text));
		},
		/** Saves the open credential, whose form closes once n8n's test of it has passed. */
		async saveCredential() {
			await byId('credential-save-button').click();
			await byId('editCredential-modal').waitFor({ state: 'hidden' });
		},
		/** Presses the node's test button, and gives the text of its output. */
		async testNode(expected) {
			await byId('node-execute-button').first().click();
			await byId('output-panel').getByText(expected).first().waitFor();
			return await byId('output-panel').innerText();
		},
		/** Gives the workflow's ID. */
		async publish() {
			await byId('workflow-open-publish-modal-button').click();
			const published = page.waitForResponse(/\/(activate|publish)$/);
			await byId('workflow-publish-button').click();
			return (await (await published).json()).data.id;
		},
	};
}
