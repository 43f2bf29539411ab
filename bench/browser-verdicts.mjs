// How often `render: auto` asks for a browser. Usage: node bench/browser-verdicts.mjs DATA_DIR [--list]
// DATA_DIR holds wcxb/truth.jsonl and wcxb/html/. No page is opened in a browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { detectShell } from '../dist/src/browser/detect/shell.js';
import { parseTree } from '../dist/src/page/tree.js';

const [dataDir, list] = process.argv.slice(2);
if (!dataDir) {
	console.error('Usage: node bench/browser-verdicts.mjs DATA_DIR [--list]');
	process.exit(2);
}

const rows = new Map();
const lines = readFileSync(join(dataDir, 'wcxb/truth.jsonl'), 'utf8').trim().split('\n');
let ms = 0;
for (const line of lines) {
	const { file, needs_javascript: labelled } = JSON.parse(line);
	const html = gunzipSync(readFileSync(join(dataDir, 'wcxb/html', file))).toString();
	const tree = parseTree(html);
	const start = performance.now();
	const verdict = detectShell(tree);
	ms += performance.now() - start;
	const scripts = /<script/i.test(html) ? 'with scripts' : 'scripts stripped';
	const group = `${labelled ? 'Labelled as needing JavaScript' : 'Labelled with content'}, ${scripts}`;
	if (!rows.has(group)) rows.set(group, { complete: 0, doubtful: 0, missing: 0 });
	rows.get(group)[verdict]++;
	if (list && (labelled || verdict !== 'complete')) console.log(file, verdict, group);
}
console.log('| Pages | Complete | Doubtful | Missing |\n| --- | --: | --: | --: |');
for (const [group, counts] of [...rows].sort()) {
	console.log(`| ${group} | ${Object.values(counts).join(' | ')} |`);
}
console.log(`${(ms / lines.length).toFixed(2)} ms a page`);
