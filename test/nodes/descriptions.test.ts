import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nodeType } from '../support/engine';

const { OPTIONS_DOC, optionsDoc } = globalThis.nodeRequire('../../scripts/options-doc.mjs');
const { MANIFEST, ROOT, run } = globalThis.nodeRequire('../../scripts/shell.mjs');

const NAMES = ['crawl4aiMarkdown', 'crawlSite', 'extractJson', 'crawl4aiTrigger'];

test('docs/options.md is what "npm run docs" writes', () => {
	expect(readFileSync(OPTIONS_DOC, 'utf8')).toBe(optionsDoc());
});

test.each(NAMES)('%s has its light and dark icons', (name) => {
	const file = join(ROOT, MANIFEST.n8n.nodes[NAMES.indexOf(name)]);
	const { light, dark } = nodeType(name).description.icon;
	for (const icon of [light, dark])
		expect(existsSync(join(dirname(file), icon.slice('file:'.length)))).toBe(true);
});

test.each(NAMES)('%s has the options and defaults that saved workflows rely on', (name) => {
	const { options } = nodeType(name).description.properties.find(
		(field) => field.name === 'options',
	);
	expect(Object.fromEntries(options.map((option) => [option.name, option.default]))).toMatchObject({
		respectRobots: true,
		userAgent: `Mozilla/5.0 (compatible; n8n-crawl4ai/${MANIFEST.version})`,
		concurrency: 5,
		delayMs: 250,
		maxRetries: 2,
		timeoutMs: 30000,
		render: 'auto',
		allowPrivateNetwork: false,
	});
});

test('loading the nodes, as n8n does when it starts, loads no library', () => {
	const files = [...MANIFEST.n8n.nodes, ...MANIFEST.n8n.credentials].map((file) => `./${file}`);
	const program = `require('n8n-workflow');
		const before = new Set(Object.keys(require.cache));
		${JSON.stringify(files)}.forEach((file) => require(file));
		console.log(Object.keys(require.cache).filter((file) => !before.has(file) && file.includes('node_modules')).join())`;
	expect(run(process.execPath, ['-e', program], { quiet: true }).trim()).toBe('');
});
