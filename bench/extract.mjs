// The schema method beside cheerio doing the same extraction: CPU time from HTML text to records.
// Then every other method, on a small and a large page.
// Usage: node bench/extract.mjs [WCXB_FOLDER]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { extract } from '../dist/src/extract/extraction.js';
import { planExtraction } from '../dist/src/extract/plan.js';
import { readPage } from '../dist/src/page/page.js';

const ROUNDS = 5;
const WHOLE_PAGE = { includeSelectors: [], excludeSelectors: [] };

const run = (html, plan) => extract(readPage(html, null, WHOLE_PAGE), plan).fields;
const planFor = (schema) =>
	planExtraction({ method: 'schema', schema, extractionTimeoutMs: 60_000 });

function withCheerio({ html, schema }, options) {
	const $ = load(html, options);
	const records = $(schema.baseSelector)
		.toArray()
		.map((element) => {
			const record = {};
			for (const { name, selector, attribute } of schema.fields) {
				const found = selector ? $(element).find(selector).first() : $(element);
				if (found.length === 0) continue;
				const value = attribute ? found.attr(attribute) : found.text().replace(/\s+/g, ' ').trim();
				if (value !== undefined) record[name] = value;
			}
			return record;
		});
	return records.filter((record) => Object.keys(record).length > 0);
}

const tools = {
	ours: ({ html, plan }) => run(html, plan).data,
	cheerio: (task) => withCheerio(task),
	'cheerio on htmlparser2': (task) => withCheerio(task, { xml: { xmlMode: false } }),
};

/** The median over the rounds of the CPU milliseconds a task, after one round to warm up. */
function measure(tool, tasks) {
	const times = Array.from({ length: ROUNDS + 1 }, () => {
		const before = process.cpuUsage();
		for (const task of tasks) tool(task);
		const { user, system } = process.cpuUsage(before);
		return (user + system) / 1000 / tasks.length;
	});
	const sorted = times.slice(1).sort((a, b) => a - b);
	return Number(sorted[ROUNDS >> 1].toFixed(2));
}

const compare = (tasks) =>
	Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, measure(tool, tasks)]));

/** Each page with the schema that the automatic method writes for it, in the types both tools have. */
function realTasks(folder) {
	const auto = planExtraction({ method: 'auto' });
	const plain = ({ name, selector, type, attribute }) => {
		const read = type === 'url' ? (name === 'image' ? 'src' : 'href') : attribute;
		return { name, selector, type: read ? 'attribute' : 'text', attribute: read };
	};
	return readFileSync(join(folder, 'truth.jsonl'), 'utf8')
		.trim()
		.split('\n')
		.map((line) => JSON.parse(line))
		.filter((truth) => /listing|collection/.test(truth.page_type))
		.flatMap(({ file }) => {
			const html = gunzipSync(readFileSync(join(folder, 'html', file))).toString();
			const found = run(html, auto).schema;
			// cheerio has no XPath, and no records that span siblings.
			if (!found || found.withSiblings) return [];
			const fields = found.fields.filter(({ selector }) => !selector?.startsWith('./'));
			const schema = { ...found, fields: fields.map(plain) };
			return { html, schema, plan: planFor(schema) };
		})
		.sort((a, b) => a.html.length - b.html.length);
}

function madeTask(count, baseSelector, [title, price, link]) {
	const card = (_, n) =>
		`<li class="tea"><h2><a href="/tea/${n}">Tea ${n}</a></h2><p>Picked in <b>spring</b>.</p><span class="price">€${n}</span></li>`;
	const html = `<!doctype html><title>Teas</title><ul>${Array.from({ length: count }, card).join('\n')}</ul>`;
	const fields = [
		{ name: 'title', selector: title, type: 'text' },
		{ name: 'price', selector: price, type: 'text' },
		{ name: 'link', selector: link, type: 'attribute', attribute: 'href' },
	];
	return { html, schema: { baseSelector, fields }, plan: planFor({ baseSelector, fields }) };
}

const [folder] = process.argv.slice(2);
if (folder) {
	const tasks = realTasks(folder);
	const agreeing = tasks.filter((task) => tools.ours(task).length === tools.cheerio(task).length);
	console.log(`${agreeing.length} of ${tasks.length} real pages give both tools as many records.`);
	const rows = [agreeing.slice(0, 20), agreeing, agreeing.slice(-20)].map((set) => {
		const size = set.reduce((sum, { html }) => sum + html.length, 0) / set.length;
		return { pages: set.length, 'mean KB': Math.round(size / 1000), ...compare(set) };
	});
	console.table(rows);
}

console.table(
	[10, 1000, 10_000, 40_000].map((records) => {
		const repeated = (task) => Array(Math.ceil(5000 / records)).fill(task);
		const css = repeated(madeTask(records, '.tea', ['h2', '.price', 'a']));
		const xpath = repeated(madeTask(records, '//li[@class="tea"]', ['h2', './span', './/a']));
		return { records, ...compare(css), 'ours, XPath': measure(tools.ours, xpath) };
	}),
);

const productPage = (paragraphs) =>
	`<title>Kettle</title><script type="application/ld+json">{"@type":"Product","name":"Kettle","offers":{"price":49}}</script><h1>Kettle</h1><p class="price">€49</p>${'<p>It boils <b>water</b> in 2 minutes.</p>'.repeat(paragraphs)}`;
const listOf = (count, write) => Array.from({ length: count }, (_, n) => write(n));
const cards = (count) => madeTask(count, '.tea', ['h2', '.price', 'a']).html;
const METHODS = [
	[{ method: 'auto' }, cards],
	[
		{
			method: 'fields',
			baseSelector: '.tea',
			fields: [{ name: 'price', selector: '.price', type: 'price' }],
		},
		cards,
	],
	[{ method: 'patterns', patterns: ['price'] }, cards],
	[{ method: 'product' }, productPage],
	[
		{ method: 'structured' },
		(count) =>
			`<script type="application/ld+json">${JSON.stringify(listOf(count, (n) => ({ '@type': 'Product', name: `Tea ${n}`, offers: { price: n } })))}</script>`,
	],
	[
		{ method: 'tables' },
		(count) =>
			`<table><tr><th>Tea<th>Price${listOf(count, (n) => `<tr><td>Tea ${n}<td>€${n}`).join('')}</table>`,
	],
	[
		{ method: 'json' },
		(count) => JSON.stringify({ teas: listOf(count, (n) => ({ name: `Tea ${n}`, price: n })) }),
	],
];

console.table(
	METHODS.map(([settings, write]) => {
		const plan = planExtraction({ ...settings, extractionTimeoutMs: 60_000 });
		const time = (count, repeats) =>
			measure(tools.ours, Array(repeats).fill({ html: write(count), plan }));
		return {
			method: settings.method,
			'25 records': time(25, 40),
			'10,000 records': time(10_000, 1),
		};
	}),
);
