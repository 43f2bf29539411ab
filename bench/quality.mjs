import { parseArgs } from 'node:util';
import { composeContent } from '../dist/src/scrape/content.js';
import { loadModel } from '../dist/src/fit/model/model.js';
import { contentOptions } from '../dist/src/options/content.js';
import { resolveOptions } from '../dist/src/options/definition.js';
import { readPage } from '../dist/src/page/page.js';
import { cached, fingerprint } from '../scripts/train/cache.mjs';
import { examplesKey, readExamples } from '../scripts/train/examples.mjs';
import { listPages, partOf, readHtml } from '../scripts/train/pages.mjs';
import { trainModel } from '../scripts/train/stages.mjs';
import {
	contentRows,
	factRows,
	metadataRows,
	printRows,
	visibleText,
	wordScore,
} from './quality-scores.mjs';

const USAGE = `Usage: npm run bench:quality -- DATA_DIR [--shipped] [--worst N]
  --shipped   score the shipped model, on data that it was not trained on
  --worst N   list the N pages with the lowest F1`;
const FOLDS = 5;
const MODEL_SOURCES = /scripts\/train\/|fit\/(.*features|lexicon|model|sequence|trees)/;

const foldOf = (page) => partOf(page, FOLDS, 'folds');

/** For each fold a model that has seen none of its domains, in any step of training. */
function foldModels(pages) {
	const stored = cached('folds', examplesKey(pages) + fingerprint(MODEL_SOURCES), () => {
		const examples = readExamples(pages);
		return Array.from({ length: FOLDS }, (_, fold) => {
			console.error(`Training without fold ${fold + 1} of ${FOLDS}`);
			return trainModel(examples.filter(({ page }) => foldOf(page) !== fold));
		});
	});
	return stored.map(loadModel);
}

const { values, positionals } = parseArgs({
	options: { shipped: { type: 'boolean' }, worst: { type: 'string', default: '0' } },
	allowPositionals: true,
});
if (positionals.length !== 1) {
	console.error(USAGE);
	process.exit(2);
}

const pages = listPages(positionals[0]);
const models = values.shipped ? [] : foldModels(pages);
const options = resolveOptions(contentOptions);
const results = pages.map((page) => {
	const parsed = readPage(readHtml(page), page.url, options);
	const { content } = composeContent(parsed, [], options, null, models[foldOf(page)]);
	// A copy, because a slice of the HTML would keep all of it in memory.
	const found = structuredClone({
		text: visibleText(content.fit_markdown),
		raw: /products|recipes/.test(page.set) ? visibleText(content.raw_markdown) : '',
		title: content.title,
		metadata: content.metadata,
	});
	return { page, ...found, lost: !content.fit_markdown && content.raw_markdown !== '' };
});

console.log(values.shipped ? 'The shipped model' : `Cross-validated by domain, ${FOLDS} folds`);
printRows(contentRows(results));
printRows(factRows(results));
const wcxb = results.filter(({ page }) => page.set === 'wcxb');
if (wcxb.length > 0) printRows(metadataRows(wcxb));
console.log(
	`Pages with an empty fit and a raw that is not: ${results.filter(({ lost }) => lost).length}`,
);
const ranked = wcxb
	.map((result) => ({ ...result.page, ...wordScore(result) }))
	.sort((one, other) => one.f1 - other.f1);
for (const { f1, file, page_type, url } of ranked.slice(0, Number(values.worst))) {
	console.log(f1.toFixed(3), file, page_type, url);
}
