// Usage: npm run build && node bench/retrieval.mjs
// How often plain BM25 finds a question's answer within 2,000 tokens, over our chunks and over n8n's own.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { installN8n } from '../scripts/n8n/runtime.mjs';
import { BUDGET, installManuals, MANUALS, questionsOf, tokensToAnswer } from './manuals.mjs';

const require = createRequire(import.meta.url);
const { readPages } = require('../dist/src/index.js');
const { countTokens } = require('../dist/src/chunks/tokens.js');
const { grammarOf, splitWords } = require('../dist/src/query/words.js');

installManuals();
// The very libraries that n8n's Markdown node and its text splitter call.
const fromN8n = createRequire(installN8n().bin);
const { NodeHtmlMarkdown } = fromN8n('node-html-markdown');
const { RecursiveCharacterTextSplitter } = fromN8n('@langchain/textsplitters');

const markdown = new Map();
const usual = (chunkSize, chunkOverlap) => async (pages) => {
	const splitter = new RecursiveCharacterTextSplitter({ chunkSize, chunkOverlap });
	const chunks = [];
	for (const page of pages) {
		if (!markdown.has(page)) markdown.set(page, NodeHtmlMarkdown.translate(page.body));
		for (const text of await splitter.splitText(markdown.get(page))) chunks.push({ text });
	}
	return chunks;
};

const WAYS = {
	ours: async (pages) => (await readPages(pages, { chunks: true })).flatMap((page) => page.chunks),
	'n8n, 1000 characters, overlap 200': usual(1000, 200),
	'n8n, 1000 characters': usual(1000, 0),
	'n8n, 2000 characters': usual(2000, 0),
};

/** Textbook BM25 with stems and stopwords, which knows nothing of either way to cut. */
function retriever(chunks) {
	const { stem, stopwords } = grammarOf('en');
	const stems = new Map();
	const termsOf = (text) =>
		splitWords(text)
			.filter((word) => !stopwords.has(word))
			.map((word) => stems.get(word) ?? stems.set(word, stem(word)).get(word));
	const postings = new Map();
	const lengths = chunks.map(({ text }, at) => {
		const terms = termsOf(text);
		for (const term of terms) {
			const counts = postings.get(term) ?? postings.set(term, new Map()).get(term);
			counts.set(at, (counts.get(at) ?? 0) + 1);
		}
		return terms.length;
	});
	const mean = lengths.reduce((sum, length) => sum + length) / lengths.length;
	return (question) => {
		const scores = new Map();
		for (const counts of [...new Set(termsOf(question))].flatMap((it) => postings.get(it) ?? [])) {
			const rarity = Math.log(1 + (chunks.length - counts.size + 0.5) / (counts.size + 0.5));
			for (const [at, count] of counts) {
				const worth = (count * 2.2) / (count + 1.2 * (0.25 + (0.75 * lengths[at]) / mean));
				scores.set(at, (scores.get(at) ?? 0) + rarity * worth);
			}
		}
		const best = [...scores].sort((one, other) => other[1] - one[1]).slice(0, 100);
		return best.map(([at]) => ({ text: chunks[at].text, tokens: countTokens(chunks[at].text) }));
	};
}

const rows = [];
for (const manual of MANUALS.filter(({ name }) => name === 'python' || name === 'apache')) {
	const folder = join(manual.folder, manual.home);
	const pages = readdirSync(folder, { recursive: true })
		.filter((path) => path.endsWith('.html'))
		.map((path) => ({
			body: readFileSync(join(folder, path), 'utf8'),
			url: `https://example.com/${path}`,
		}));
	for (const [way, cut] of Object.entries(WAYS)) {
		const chunks = await cut(pages);
		const retrieve = retriever(chunks);
		const found = (isHeldOut) => {
			const asked = questionsOf(manual).filter((it) => it.isHeldOut === isHeldOut);
			const hits = asked.filter((it) => tokensToAnswer(retrieve(it.question), it) <= BUDGET);
			return `${hits.length} of ${asked.length}`;
		};
		rows.push({
			manual: manual.name,
			way,
			chunks: chunks.length,
			'held out': found(true),
			'tuned on': found(false),
		});
	}
}
console.table(rows);
