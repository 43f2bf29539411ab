import MarkdownIt from 'markdown-it';
import { squeeze, wordsOf } from '../scripts/train/pages.mjs';

const parser = new MarkdownIt();

/** What a reader of the Markdown sees: no images, link targets, emphasis marks or escapes. */
export function visibleText(markdown) {
	const inline = ({ type, content }) =>
		type.endsWith('break') ? ' ' : type === 'image' ? '' : content;
	const blocks = parser.parse(markdown, {});
	return squeeze(
		blocks.map((token) => token.children?.map(inline).join('') ?? token.content).join(' '),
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
	return Object.fromEntries(Object.entries(rows).filter(([, row]) => row.pages > 0));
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
