import MarkdownIt from 'markdown-it';
import { showsPrice, squeeze, tokensOf, wordsOf } from '../scripts/train/pages.mjs';

const parser = new MarkdownIt();

/** What a reader of the Markdown sees: no images, link targets, emphasis marks or escapes. */
export function visibleText(markdown) {
	const inline = ({ type, content }) =>
		type.endsWith('break') ? ' ' : type === 'image' ? '' : content;
	const blocks = parser.parse(markdown, {});
	return squeeze(
		blocks
			.map((token) => token.children?.map(inline).join('') ?? token.content)
			.join(' ')
			.replace(/<\/?(u|sup|sub|br)>/g, ' '),
	);
}

/** Precision, recall and F1 of one multiset against another. */
function overlap(found, wanted) {
	const left = new Map();
	for (const item of wanted) left.set(item, (left.get(item) ?? 0) + 1);
	const hits = found.filter(
		(item) => left.get(item) > 0 && left.set(item, left.get(item) - 1),
	).length;
	if (found.length + wanted.length === 0) return { precision: 1, recall: 1, f1: 1 };
	return {
		precision: hits / (found.length || 1),
		recall: hits / (wanted.length || 1),
		f1: (2 * hits) / (found.length + wanted.length),
	};
}

function shingles(words) {
	return words.slice(3).map((_, at) => words.slice(at, at + 4).join(' '));
}

function meanRow(scores) {
	const mean = (name) => scores.reduce((sum, score) => sum + score[name], 0) / scores.length;
	return {
		pages: scores.length,
		precision: mean('precision'),
		recall: mean('recall'),
		f1: mean('f1'),
	};
}

function snippetRow(results) {
	const count = (name) =>
		results.flatMap(({ page, text }) =>
			page[name].filter((snippet) => text.includes(squeeze(snippet))),
		).length;
	const [hits, falseAlarms] = [count('with'), count('without')];
	const wanted = results.flatMap(({ page }) => page.with).length;
	return {
		pages: results.length,
		precision: hits / (hits + falseAlarms),
		recall: hits / wanted,
		f1: (2 * hits) / (hits + falseAlarms + wanted),
	};
}

export function wordScore({ page, text }) {
	return overlap(wordsOf(text), wordsOf(page.main_content ?? ''));
}

/** Rows of precision, recall and F1, from each page's visible `text`. */
export function contentRows(results) {
	const wcxb = results
		.filter(({ page }) => page.set === 'wcxb')
		.map((result) => ({ ...result, ...wordScore(result) }));
	const rows = { WCXB: meanRow(wcxb) };
	for (const type of new Set(wcxb.map(({ page }) => page.page_type).sort())) {
		rows[`WCXB ${type}`] = meanRow(wcxb.filter(({ page }) => page.page_type === type));
	}
	// The nearest thing here to a set of news: signed and dated articles, where word order counts.
	rows['Signed articles, 4-word shingles'] = meanRow(
		wcxb
			.filter(({ page }) => page.page_type === 'article' && page.author && page.publish_date)
			.map(({ page, text }) =>
				overlap(...[text, page.main_content].map((side) => shingles(wordsOf(side)))),
			),
	);
	rows['Multilingual snippets'] = snippetRow(
		results.filter(({ page }) => page.set === 'multilingual'),
	);
	for (const set of ['articles', 'forums']) {
		const own = results.filter(({ page }) => page.set === set);
		rows[set] = meanRow(
			own.map(({ page, text }) => overlap(tokensOf(text), tokensOf(page.main_content))),
		);
	}
	return Object.fromEntries(Object.entries(rows).filter(([, row]) => row.pages > 0));
}

/** Whether a text has nine in ten of the words of some lines. */
function covers(text, lines = []) {
	const have = new Set(tokensOf(text));
	const wanted = tokensOf(lines.join(' ')).filter((word) => word.length > 2);
	return wanted.length > 0 && wanted.filter((word) => have.has(word)).length >= 0.9 * wanted.length;
}

/** Of the pages whose `raw` text has a fact, the share whose fit has it too. */
export function factRows(results) {
	const row = (set, has) => {
		const shown = results.filter(({ page, raw }) => page.set === set && has(raw, page));
		return {
			pages: shown.length,
			kept: shown.filter(({ page, text }) => has(text, page)).length / shown.length,
		};
	};
	return {
		price: row('products', showsPrice),
		ingredients: row('recipes', (text, page) => covers(text, page.ingredients)),
		steps: row('recipes', (text, page) => covers(text, page.steps)),
	};
}

/** How often title, author and date are right, among the pages for which WCXB gives one. */
export function metadataRows(results) {
	const sameWords = (one, other) => wordsOf(one).join(' ') === wordsOf(other).join(' ');
	const row = (name, read, same) => {
		const known = results.filter(({ page }) => page[name]);
		const answered = known.filter(read);
		const right = answered.filter((result) => same(read(result), result.page[name]));
		return {
			pages: known.length,
			answered: answered.length / known.length,
			right: right.length / known.length,
		};
	};
	return {
		title: row('title', ({ title }) => title, sameWords),
		author: row('author', ({ metadata }) => metadata.author, sameWords),
		date: row(
			'publish_date',
			({ metadata }) => metadata.published ?? metadata.modified,
			(one, other) => one.slice(0, 10) === other.slice(0, 10),
		),
	};
}

export function printRows(rows) {
	const rounded = (row) =>
		Object.fromEntries(
			Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(3))]),
		);
	console.table(
		Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, rounded(row)])),
	);
}
