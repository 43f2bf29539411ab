// CPU time to convert a page, ours against the peers'. Usage: node bench/convert.mjs DATA_DIR [PAGES]
// DATA_DIR holds wcxb/truth.jsonl and wcxb/html/. Each side runs in a process of its own and sees
// each page once, so that no side gains from a cache or pays for another's garbage.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';

const OURS = 'ours (raw, fit, links, metadata)';
/** A side that gives less than this for a page has not done the job. */
const SHORTEST_CONTENT = 200;

const sides = {
	async [OURS]() {
		const { convertHtml } = await import('../dist/src/index.js');
		return async (html, url) => (await convertHtml(html, { url })).fit_markdown;
	},
	async 'Readability + linkedom + turndown (fit)'() {
		const { Readability } = await import('@mozilla/readability');
		const { parseHTML } = await import('linkedom');
		const { default: TurndownService } = await import('turndown');
		const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });
		return (html) =>
			turndown.turndown(new Readability(parseHTML(html).document).parse()?.content ?? '');
	},
	async 'Defuddle + linkedom (fit)'() {
		const { Defuddle } = await import('defuddle/node');
		const { parseHTML } = await import('linkedom');
		// With useAsync, Defuddle calls other sites' APIs for some pages.
		const options = { markdown: true, useAsync: false };
		return async (html, url) => (await Defuddle(parseHTML(html).document, url, options)).content;
	},
	async 'mdream, native (fit)'() {
		const { htmlToMarkdown } = await import('mdream');
		return (html, url) => htmlToMarkdown(html, { origin: new URL(url).origin, minimal: true });
	},
};

function readPages(dataDir, count) {
	const lines = readFileSync(join(dataDir, 'wcxb/truth.jsonl'), 'utf8').trim().split('\n');
	const step = Math.max(1, lines.length / count);
	return Array.from({ length: Math.min(count, lines.length) }, (_, place) => {
		const { file, url } = JSON.parse(lines[Math.floor(place * step)]);
		const html = gunzipSync(readFileSync(join(dataDir, 'wcxb/html', file))).toString();
		return { html, url: URL.canParse(url) ? url : 'https://example.com/' };
	});
}

async function measure(side, pages) {
	const convert = await sides[side]();
	let withContent = 0;
	let failed = 0;
	globalThis.gc();
	const start = process.cpuUsage();
	for (const { html, url } of pages) {
		try {
			if ((await convert(html, url)).trim().length >= SHORTEST_CONTENT) withContent++;
		} catch {
			failed++;
		}
	}
	const { user, system } = process.cpuUsage(start);
	return { pages: pages.length, ms: (user + system) / 1000 / pages.length, withContent, failed };
}

function compare(args, wanted) {
	console.log(`Node ${process.version}, ${cpus()[0].model}`);
	console.log('| Converter | CPU ms a page | Against ours | Pages with content | Errors |');
	console.log('| --- | --: | --: | --: | --: |');
	let ours;
	for (const side of Object.keys(sides).filter((name) => name === OURS || wanted.test(name))) {
		const command = ['--expose-gc', fileURLToPath(import.meta.url), ...args, '--side', side];
		const run = spawnSync(process.execPath, command, { maxBuffer: Infinity, encoding: 'utf8' });
		if (run.status !== 0) {
			console.error(`${side} did not run: ${/^\w*Error.*/m.exec(run.stderr)?.[0] ?? run.stderr}`);
			process.exitCode = 1;
			if (side === OURS) return;
			continue;
		}
		const { pages, ms, withContent, failed } = JSON.parse(run.stdout.trim().split('\n').pop());
		ours ??= ms;
		const ratio = `${(ms / ours).toFixed(1)}x`;
		console.log(
			`| ${side} | ${ms.toFixed(1)} | ${ratio} | ${withContent} of ${pages} | ${failed} |`,
		);
		if (withContent < pages * 0.8) {
			console.error(`${side} gave content for too few pages for its time to mean anything.`);
			process.exitCode = 1;
		}
	}
}

const { values, positionals } = parseArgs({
	allowPositionals: true,
	options: { side: { type: 'string' }, peers: { type: 'string', default: '' } },
});
const [dataDir, count = Infinity] = positionals;
if (!dataDir) {
	console.error('Usage: node bench/convert.mjs DATA_DIR [PAGES] [--peers PATTERN]');
	process.exitCode = 2;
} else if (values.side) {
	console.log(JSON.stringify(await measure(values.side, readPages(dataDir, Number(count)))));
} else {
	compare(positionals, new RegExp(values.peers, 'i'));
}
