// Time and memory for documents of 1 and 300 pages, beside other libraries on their own. Each
// measurement is a process of its own. Time is CPU time, of all threads and workers.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cpuMs, statusMb, workersOf } from './usage.mjs';

const require = createRequire(import.meta.url);

async function wasm(name, file) {
	const library = await import(name);
	library.initSync({ module: readFileSync(new URL(file, import.meta.resolve(name))) });
	return library;
}

const READERS = {
	async ours() {
		const { readPages } = require('../dist/src/index.js');
		return async (body, fileName) => (await readPages([{ body, fileName }]))[0].fit_markdown;
	},
	async 'pdf.js, text only'() {
		const { extractText } = await import('unpdf');
		return async (body) => (await extractText(new Uint8Array(body), { mergePages: true })).text;
	},
	async liteparse() {
		const { LiteParse } = await wasm('@llamaindex/liteparse-wasm', 'liteparse_wasm_bg.wasm');
		const settings = { ocrEnabled: false, quiet: true, outputFormat: 'markdown' };
		return async (body) => (await new LiteParse(settings).parse(body)).text;
	},
	async 'pdf-inspector'() {
		const { processPdf } = await wasm(
			'@firecrawl/pdf-inspector-wasm',
			'pdf_inspector_wasm_bg.wasm',
		);
		return (body) => processPdf(body).markdown;
	},
	async anydoc() {
		const { toMarkdownBytes } = await wasm('@firecrawl/anydoc-wasm', 'anydoc_wasm_bg.wasm');
		return (body) => toMarkdownBytes(body);
	},
};

async function measure(name, path) {
	const body = readFileSync(path);
	let start = cpuMs();
	const reader = await READERS[name]();
	const read = () => reader(body, basename(path));
	if (!(await read())?.includes('beans')) throw new Error(`${name} did not read ${path}`);
	const cold = cpuMs() - start;
	const memory = [process.pid, ...workersOf(process.pid)].reduce(
		(sum, pid) => sum + statusMb(pid, 'VmHWM'),
		0,
	);
	const times = [];
	for (let round = 0; round < 5; round++) {
		start = cpuMs();
		await read();
		times.push(cpuMs() - start);
	}
	console.log(
		`${cold.toFixed(0)} ms cold, ${Math.min(...times).toFixed(0)} ms warm, ${memory.toFixed(0)} MB`,
	);
	process.exit(0);
}

const LINES = Array.from({ length: 45 }, (_, line) => line);
const sentence = (page, line) =>
	`Line ${line} of page ${page} says to water the beans at dawn, before the sun is up and`;
const cells = (page, line) => [`beans ${page}-${line}`, `${line * 7}`, `${page}.50`, `${line}`];

/** One of the tests' files, with other content. */
function officeFile(fixture, part, pattern, content) {
	const { unzipSync, zipSync } = require('fflate');
	const parts = unzipSync(
		readFileSync(new URL(`../fixtures/documents/${fixture}`, import.meta.url)),
	);
	return zipSync({
		...parts,
		[part]: Buffer.from(Buffer.from(parts[part]).toString().replace(pattern, content)),
	});
}

async function samples(count) {
	const { makePdf } = await import('../test/support/pdf.ts');
	const pages = (make) =>
		Array.from({ length: count }, (_, page) => LINES.map((line) => make(page, line)));
	const prose = pages((page, line) => [sentence(page, line), 720 - 14 * line]);
	const tables = pages((page, line) =>
		cells(page, line).map((text, x) => [text, 720 - 14 * line, 10, 72 + 110 * x]),
	);
	const paragraphs = pages(
		(page, line) => `<w:p><w:r><w:t>${sentence(page, line)}</w:t></w:r></w:p>`,
	);
	const rows = pages(
		(page, line) =>
			`<row>${cells(page, line)
				.map((text, x) =>
					x ? `<c><v>${text}</v></c>` : `<c t="inlineStr"><is><t>${text}</t></is></c>`,
				)
				.join('')}</row>`,
	);
	return {
		'prose.pdf': makePdf(prose),
		'tables.pdf': makePdf(tables.map((page) => page.flat())),
		'prose.docx': officeFile(
			'handbook.docx',
			'word/document.xml',
			/(?<=<w:body>).*(?=<w:sectPr)/s,
			paragraphs.flat().join(''),
		),
		'table.xlsx': officeFile(
			'one-sheet.xlsx',
			'xl/worksheets/sheet1.xml',
			/(?<=<sheetData>).*(?=<\/sheetData>)/s,
			rows.flat().join(''),
		),
	};
}

if (process.argv[2]) await measure(process.argv[2], process.argv[3]);
const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-documents-'));
for (const count of [1, 300]) {
	for (const [file, bytes] of Object.entries(await samples(count))) {
		writeFileSync(join(folder, file), bytes);
		console.log(`${file}, ${count} × ${LINES.length} lines`);
		const peers = file.endsWith('.pdf')
			? ['pdf.js, text only', 'liteparse', 'pdf-inspector']
			: ['anydoc'];
		for (const name of ['ours', ...peers]) {
			const args = [fileURLToPath(import.meta.url), name, join(folder, file)];
			console.log(`  ${name}: ${execFileSync(process.execPath, args).toString().trim()}`);
		}
	}
}
rmSync(folder, { recursive: true });
