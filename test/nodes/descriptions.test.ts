import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { NodeHelpers } from 'n8n-workflow';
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

/** What n8n keeps of saved parameters when it opens a workflow. */
function opened(name, parameters) {
	const { description } = nodeType(name);
	const node = { typeVersion: 1 };
	return NodeHelpers.getNodeParameters(
		description.properties,
		parameters,
		true,
		false,
		node,
		description,
	);
}

/** The Options list of the editor. */
function offered(name, parameters) {
	const { description } = nodeType(name);
	const values = { parameters: opened(name, parameters) };
	return description.properties
		.find((field) => field.name === 'options')
		.options.filter((option) =>
			NodeHelpers.displayParameterPath(
				values,
				option,
				'parameters.options',
				{ typeVersion: 1 },
				description,
			),
		)
		.map(({ displayName }) => displayName);
}

test.each(NAMES)('%s lists each option once, group by group', (name) => {
	const names = offered(name, { options: { scrollToEnd: true, loadMoreSelector: 'More' } });
	expect(names).toEqual([...new Set(names)]);
	const groups = names.map((shown) => shown.match(/^(\w+): /)[1]);
	expect(groups.filter((group, place) => group !== groups[place - 1])).toEqual([
		...new Set(groups),
	]);
});

test('a new node has the common options in view, and a saved one only its own', () => {
	expect(opened('crawl4aiMarkdown', {}).options).toEqual({
		splitByOutcome: false,
		keepInput: false,
	});
	expect(opened('crawlSite', {}).options).toEqual({
		scope: 'folder',
		excludeUrls: '',
		keepInput: false,
	});
	expect(opened('crawlSite', { options: {} }).options).toEqual({});
});

test.each([
	['crawl4aiMarkdown', {}, { scrollToEnd: true }, { maxLoads: 3 }],
	['crawl4aiMarkdown', {}, { scrollToEnd: '={{ $json.feed }}' }, { maxLoads: 3 }],
	['crawl4aiMarkdown', {}, { scrollToEnd: false, loadMoreSelector: '.more' }, { maxLoads: 3 }],
	['crawl4aiMarkdown', {}, { query: '={{ $json.q }}' }, { queryThreshold: 0 }],
	['crawlSite', {}, { schema: '{}' }, { locale: 'de', selectorLanguage: 'xpath' }],
	['crawl4aiTrigger', {}, { schema: '{}' }, { locale: 'de' }],
	['extractJson', { output: 'records', method: 'model' }, { query: 'fee' }, { queryThreshold: 2 }],
])('%s %j offers and keeps, beside %j, the options %j', (name, parameters, beside, dependent) => {
	const options = { ...dependent, ...beside };
	expect(opened(name, { ...parameters, options }).options).toEqual(options);
	expect(opened(name, { ...parameters, options: dependent }).options).toEqual({});
	expect(offered(name, { ...parameters, options: beside }).length).toBe(
		offered(name, parameters).length + (beside.schema ? 3 : 1),
	);
});

test('the options for Markdown are not offered where there is none', () => {
	const option = 'Content: Remove Boilerplate';
	expect(offered('extractJson', {})).toContain(option);
	expect(offered('extractJson', { output: 'records' })).not.toContain(option);
});
