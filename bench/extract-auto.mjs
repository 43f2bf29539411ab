// How often the automatic method picks a page's main list, on WCXB's listings, collections,
// forum threads and round-up articles.
// Usage: node bench/extract-auto.mjs WCXB_FOLDER [listings|tuning|untouched] [--show]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { getDomain } from 'tldts';
import { extract } from '../dist/src/extract/extraction.js';
import { planExtraction } from '../dist/src/extract/plan.js';
import { readPage } from '../dist/src/page/page.js';

const [folder, part = 'untouched', show] = process.argv.slice(2);
if (!folder) {
	console.error(
		'Usage: node bench/extract-auto.mjs WCXB_FOLDER [listings|tuning|untouched] [--show]',
	);
	process.exit(2);
}

const truths = readFileSync(join(folder, 'truth.jsonl'), 'utf8')
	.trim()
	.split('\n')
	.map((line) => JSON.parse(line));

const siteOf = ({ url, file }) => getDomain(url) ?? file;
const isListing = (truth) => /listing|collection/.test(truth.page_type);
const isRoundup = ({ page_type, title }) =>
	page_type === 'article' && /^(the )?(top )?\d\d? (of the )?best\b|^top \d/i.test(title ?? '');
const listingSites = new Set(truths.filter(isListing).map(siteOf));

/** Sites are kept out of tuning whole, so that no site is in two parts. */
function partOf(truth) {
	if (isListing(truth)) return 'listings';
	if (truth.page_type !== 'forum' && !isRoundup(truth)) return null;
	const isKept = createHash('sha256').update(siteOf(truth)).digest()[0] % 2 === 0;
	return isKept && !listingSites.has(siteOf(truth)) ? 'untouched' : 'tuning';
}

const words = (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
const labelOf = (record) => record.title || record.text || record.description || '';

/** At least two records, and half of the first ten titles are in the main content as labelled. */
function isMainList(records, truth) {
	const content = ` ${words(truth.main_content ?? '')} `;
	const starts = records
		.slice(0, 10)
		.map((record) => words(labelOf(record)).split(' ', 5).join(' '));
	const found = starts.filter((start) => start && content.includes(` ${start} `));
	return records.length > 1 && found.length >= starts.length / 2;
}

const pages = truths.filter((truth) => partOf(truth) === part);
const plan = planExtraction({ method: 'auto' });
let hits = 0;
let cpu = 0;
for (const truth of pages) {
	const html = gunzipSync(readFileSync(join(folder, 'html', truth.file))).toString();
	const page = readPage(html, truth.url, { includeSelectors: [], excludeSelectors: [] });
	const before = process.cpuUsage();
	const { data, schema } = extract(page, plan).fields;
	const { user, system } = process.cpuUsage(before);
	cpu += (user + system) / 1000;
	const isHit = isMainList(data, truth);
	hits += Number(isHit);
	if (!show) continue;
	const titles = data.slice(0, 3).map((record) => labelOf(record).slice(0, 45));
	const names = schema?.fields.map(({ name }) => name).join(',');
	console.log(isHit ? 'hit ' : 'MISS', truth.file, truth.url.slice(0, 80));
	console.log(
		`     ${data.length} × ${schema?.baseSelector.slice(-70)} [${names}]`,
		titles.join(' | '),
	);
}
const percent = ((100 * hits) / pages.length).toFixed(0);
console.log(
	`${part}: ${hits} of ${pages.length} pages (${percent}%) agree with the labelled content`,
);
console.log(`${(cpu / pages.length).toFixed(1)} ms of CPU a page, after parsing`);
