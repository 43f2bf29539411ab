// CPU time to convert pages, from cold and warm, ours against the peers'.
// Usage: node bench/convert.mjs DATA_DIR [--sets wcxb,articles] [--sides A,B] [--runs one,hundred,warm] [--rounds N]
// Each run is a new process that sees each page once, so no side gains from a cache or pays for
// another's garbage. The sides take turns, and each round has other pages.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { serialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';

const RUNS = {
	one: { title: 'One page from cold', warmUp: 0, count: 1, rounds: 15 },
	hundred: { title: '100 pages from cold', warmUp: 0, count: 100, rounds: 5 },
	warm: { title: '300 pages after 600 others', warmUp: 600, count: 300, rounds: 1 },
};

const { values, positionals } = parseArgs({
	allowPositionals: true,
	options: {
		sets: { type: 'string', default: 'articles,forums,products,recipes' },
		sides: { type: 'string', default: 'readPages,fitOnly,convertHtml,Readability,Defuddle,mdream' },
		runs: { type: 'string', default: Object.keys(RUNS).join() },
		rounds: { type: 'string' },
	},
});

const rows = values.sets.split(',').flatMap((set) => {
	const folder = join(positionals[0], set);
	const lines = readFileSync(join(folder, 'truth.jsonl'), 'utf8').trim().split('\n');
	return lines.map((line) => ({ ...JSON.parse(line), folder }));
});

/** A prime step spreads any stretch of the sequence over the whole set. */
function pagesFrom(start, count) {
	return Array.from({ length: count }, (_, place) => {
		const { folder, file, url } = rows[((start + place) * 7919) % rows.length];
		const html = gunzipSync(readFileSync(join(folder, 'html', file))).toString();
		return { html, url: URL.canParse(url) ? url : 'https://example.com/' };
	});
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function compare({ title, warmUp, count, rounds }, file) {
	const results = new Map(values.sides.split(',').map((side) => [side, []]));
	for (let round = 0; round < (values.rounds ?? rounds); round++) {
		const start = round * (warmUp + count);
		const input = { warmUp: pagesFrom(start + count, warmUp), pages: pagesFrom(start, count) };
		writeFileSync(file, serialize(input));
		for (const [side, runs] of results) {
			const command = [join(import.meta.dirname, 'convert-sides.mjs'), side, file];
			const printed = execFileSync(process.execPath, command, { stdio: 'pipe', maxBuffer: 1e9 });
			runs.push(JSON.parse(printed.toString().trim().split('\n').pop()));
		}
	}
	console.log(`\n${title}, at a load of ${loadavg()[0].toFixed(1)}`);
	console.log('| Converter | CPU ms | Against the first | Clock ms | Pages with content |');
	const [first] = results.values();
	for (const [side, runs] of results) {
		const [cpu, wall] = ['cpu', 'wall'].map((key) =>
			Math.round(median(runs.map((run) => run[key]))),
		);
		const ratio = median(runs.map((run, round) => run.cpu / first[round].cpu)).toFixed(2);
		const withContent = runs.reduce((sum, run) => sum + run.withContent, 0);
		console.log(
			`| ${side} | ${cpu} | ${ratio}x | ${wall} | ${withContent} of ${count * runs.length} |`,
		);
		if (withContent < 0.7 * count * runs.length) {
			console.error(`${side} gave content for too few pages for its time to mean anything.`);
			process.exitCode = 1;
		}
	}
}

const scratch = mkdtempSync(join(tmpdir(), 'crawl4ai-bench-'));
try {
	console.log(`Node ${process.version}, ${cpus()[0].model}`);
	for (const name of values.runs.split(',')) compare(RUNS[name], join(scratch, 'pages'));
} finally {
	rmSync(scratch, { recursive: true });
}
