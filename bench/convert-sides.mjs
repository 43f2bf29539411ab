// The converters of bench/convert.mjs, and one run of one of them, in a process of its own.
// It reads its pages from a file, and prints its CPU time: that of all threads and workers, loading included.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { deserialize } from 'node:v8';
import { cpuMs } from './usage.mjs';

const require = createRequire(import.meta.url);
/** A side that gives less than this for a page has not done the job. */
const SHORTEST_CONTENT = 200;

const oneByOne = (convert) => async (pages) => {
	const texts = [];
	for (const { html, url } of pages) {
		try {
			texts.push(await convert(html, url));
		} catch {
			texts.push('');
		}
	}
	return texts;
};

function readPagesWith(options) {
	const { readPages } = require(process.env.BENCH_PACKAGE ?? '..');
	return async (pages) => {
		const sources = pages.map(({ html, url }) => ({ body: html, url }));
		return (await readPages(sources, options)).map((page) => page.fit_markdown);
	};
}

/** Each loads its code, and gives a function from pages to their main content. */
const SIDES = {
	readPages: () => readPagesWith({}),
	fitOnly: () => readPagesWith({ omitFields: ['raw_markdown', 'links'] }),
	convertHtml() {
		const { convertHtml } = require(process.env.BENCH_PACKAGE ?? '..');
		return oneByOne((html, url) => convertHtml(html, { url }).fit_markdown);
	},
	Readability() {
		const { Readability } = require('@mozilla/readability');
		const { parseHTML } = require('linkedom');
		const TurndownService = require('turndown');
		const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });
		// Its fastest set-up: turndown gets the tree, and parses nothing again.
		const options = { serializer: (node) => node };
		return oneByOne((html) =>
			turndown.turndown(new Readability(parseHTML(html).document, options).parse()?.content ?? ''),
		);
	},
	async Defuddle() {
		const { Defuddle } = await import('defuddle/node');
		const { parseHTML } = await import('linkedom');
		// With useAsync, Defuddle calls other sites' APIs for some pages.
		const options = { markdown: true, useAsync: false };
		return oneByOne(
			async (html, url) => (await Defuddle(parseHTML(html).document, url, options)).content,
		);
	},
	async mdream() {
		const { htmlToMarkdown } = await import('mdream');
		return oneByOne((html, url) =>
			htmlToMarkdown(html, { origin: new URL(url).origin, minimal: true }),
		);
	},
};

const [side, file] = process.argv.slice(2);
const { warmUp, pages } = deserialize(readFileSync(file));
let [cpu, began] = [cpuMs(), performance.now()];
const convert = await SIDES[side]();
if (warmUp.length > 0) {
	await convert(warmUp);
	[cpu, began] = [cpuMs(), performance.now()];
}
const texts = await convert(pages);
console.log(
	JSON.stringify({
		cpu: cpuMs() - cpu,
		wall: performance.now() - began,
		withContent: texts.filter((text) => text.trim().length >= SHORTEST_CONTENT).length,
	}),
);
