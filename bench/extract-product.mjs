// The product method on Zyte's product benchmark, and on WCXB's product pages.
// Usage: node bench/extract-product.mjs PRODUCTS_FOLDER|WCXB_FOLDER [all|tuning|held-out] [--show]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { getDomainWithoutSuffix } from 'tldts';
import { extract } from '../dist/src/extract/extraction.js';
import { planExtraction } from '../dist/src/extract/plan.js';
import { readPage } from '../dist/src/page/page.js';

const [folder, part = 'all', show] = process.argv.slice(2);
if (!folder) {
	console.error('Usage: node bench/extract-product.mjs FOLDER [all|tuning|held-out] [--show]');
	process.exit(2);
}

/** Shops are kept out of tuning whole, with all their countries' sites. */
const partOf = ({ url }) =>
	createHash('sha256')
		.update(getDomainWithoutSuffix(url) ?? url)
		.digest()[0] %
		3 ===
	0
		? 'held-out'
		: 'tuning';

const pages = readFileSync(join(folder, 'truth.jsonl'), 'utf8')
	.trim()
	.split('\n')
	.map((line) => JSON.parse(line))
	.filter(({ page_type = 'product' }) => page_type === 'product')
	.filter((truth) => part === 'all' || partOf(truth) === part)
	.map((truth) => ({
		...truth,
		html: gunzipSync(readFileSync(join(folder, 'html', truth.file))).toString(),
	}));

function recordsOf(html, url, settings) {
	const page = readPage(html, url, { includeSelectors: [], excludeSelectors: [] });
	return extract(page, planExtraction({ extractionTimeoutMs: 60_000, ...settings })).fields.data;
}
const productOf = (html, url) => recordsOf(html, url, { method: 'product' })[0] ?? {};

/** Rows are `[page, accepted values, value]`. */
function score(name, rows, same = (a, b) => a === b) {
	const isRight = ([, accepted, value]) =>
		value != null && accepted.some((one) => same(one, value));
	const hits = rows.filter(isRight).length;
	const given = rows.filter(([, , value]) => value != null).length;
	const wanted = rows.filter(([, accepted]) => accepted.length > 0).length;
	for (const row of show ? rows : []) {
		const [{ file, url }, accepted, value] = row;
		if (!isRight(row) && (value != null || accepted.length > 0))
			console.log(name, file, accepted, 'got', value, url.slice(0, 80));
	}
	const round = (value) => Number(value.toFixed(3));
	return {
		field: name,
		wanted,
		precision: round(hits / given),
		recall: round(hits / wanted),
		f1: round((2 * hits) / (given + wanted)),
	};
}

const sameNumber = (a, b) => Number(a) === b;
const records = pages.map(({ html, url }) => productOf(html, url));
const filled = (name) => records.filter((record) => record[name] != null).length;
console.log(
	`${pages.length} pages.`,
	Object.keys(records.find(({ name }) => name))
		.map((name) => `${name} ${filled(name)}`)
		.join(', '),
);

if (pages[0].sku) {
	const rows = (name) => pages.map((page, at) => [page, page[name] ?? [], records[at][name]]);
	console.table([
		score('price', rows('price'), sameNumber),
		...['sku', 'availability', 'brand', 'gtin'].map((name) => score(name, rows(name))),
	]);
} else {
	// WCXB has no price labels. What a page declares stands in for them, and is then taken out of the page.
	const declared = pages.map(({ html, url }) =>
		recordsOf(html, url, { method: 'structured', structuredTypes: 'Product' }).flatMap(
			({ price }) => price || [],
		),
	);
	const undeclared = (html) =>
		html.replace(
			/<script\b[^]*?<\/script>|<meta\b[^>]*(price|amount)[^>]*>|\bitem(prop|scope|type)\b/gi,
			' ',
		);
	const rows = (read) =>
		pages.flatMap((page, at) =>
			declared[at].length === 1 ? [[page, declared[at], read(page, at).price]] : [],
		);
	console.table([
		score(
			'price, whole page',
			rows((_, at) => records[at]),
			sameNumber,
		),
		score(
			'price, only what is shown',
			rows(({ html, url }) => productOf(undeclared(html), url)),
			sameNumber,
		),
	]);
}
