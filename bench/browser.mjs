// Pages per CPU second on a site that a script renders, Chromium included, ours against Crawlee's.
// Usage: node bench/browser.mjs [PAGES] [--peers PATTERN]. Linux only: it reads /proc.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { findExecutable } from '../dist/src/browser/pool/find-executable.js';

const OURS = 'ours (raw, fit, links)';
const TICKS_PER_SECOND = 100;

/** Each gives the pages' Markdown, and calls `done` while its browser still runs. */
const sides = {
	async [OURS](urls, done) {
		const { readPages } = await import('../dist/src/index.js');
		const { closeBrowsers } = await import('../dist/src/browser/pool/shared-browser.js');
		const items = await readPages(urls, { allowPrivateNetwork: true, delayMs: 0 });
		done();
		await closeBrowsers();
		return items.map((item) => item.raw_markdown);
	},
	async 'Crawlee PlaywrightCrawler + turndown'(urls, done) {
		const { Configuration, log, PlaywrightCrawler } = await import('crawlee');
		const { default: TurndownService } = await import('turndown');
		log.setLevel(log.LEVELS.OFF);
		const turndown = new TurndownService();
		const texts = [];
		// Only so that it finds the same Chromium, and that this one asks no outside host for anything.
		const launchOptions = {
			executablePath: findExecutable(),
			args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
		};
		const requestHandler = async ({ page, request }) => {
			await page.waitForSelector('h1');
			texts[urls.indexOf(request.url)] = turndown.turndown(await page.content());
			if (Object.keys(texts).length === urls.length) done();
		};
		const inMemory = new Configuration({ persistStorage: false });
		await new PlaywrightCrawler({ launchContext: { launchOptions }, requestHandler }, inMemory).run(
			urls,
		);
		return texts;
	},
};

/** Of a process and all below it, with those that have ended. */
function cpuSeconds(root) {
	const processes = readdirSync('/proc').flatMap((pid) => {
		try {
			const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').pop().split(' ');
			const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
			return { pid: Number(pid), parent: Number(fields[1]), ticks };
		} catch {
			return [];
		}
	});
	const total = ({ pid, ticks }) =>
		processes
			.filter(({ parent }) => parent === pid)
			.reduce((sum, child) => sum + total(child), ticks);
	return total(processes.find(({ pid }) => pid === root)) / TICKS_PER_SECOND;
}

async function measure(side, origin, count) {
	const urls = Array.from({ length: count }, (_, id) => `${origin}/products/${id}`);
	let cost;
	const texts = await sides[side](urls, () => {
		cost = { cpu: cpuSeconds(process.pid), wall: process.uptime() };
	});
	const isWhole = (text, id) =>
		[`Paragraph 14 of product ${id} `, `Measure 19 of product ${id}`, `/photos/${id}-11.png`].every(
			(part) => text.includes(part),
		);
	return { ...cost, whole: texts.filter(isWhole).length };
}

async function answerOf(script, args = []) {
	const child = fork(fileURLToPath(new URL(script, import.meta.url)), args);
	const [answer] = await once(child, 'message');
	return { answer, child };
}

async function compare(count, wanted) {
	const site = await answerOf('browser-site.mjs');
	console.log(`Node ${process.version}, ${cpus()[0].model}, ${findExecutable()}`);
	console.log('| Crawler | Pages per CPU second | CPU against ours | Seconds | Whole pages |');
	console.log('| --- | --: | --: | --: | --: |');
	let ours;
	for (const side of Object.keys(sides).filter((name) => name === OURS || wanted.test(name))) {
		const { answer, child } = await answerOf('browser.mjs', [
			count,
			'--side',
			side,
			'--origin',
			site.answer,
		]);
		await once(child, 'exit');
		const { cpu, wall, whole } = answer;
		ours ??= cpu;
		const cells = [(count / cpu).toFixed(1), `${(cpu / ours).toFixed(1)}x`, wall.toFixed(0)];
		console.log(`| ${side} | ${cells.join(' | ')} | ${whole} of ${count} |`);
		if (whole < count) process.exitCode = 1;
	}
	site.child.disconnect();
}

const text = { type: 'string', default: '' };
const { values, positionals } = parseArgs({
	allowPositionals: true,
	options: { side: text, origin: text, peers: text },
});
const count = Number(positionals[0] ?? 200);
if (values.side)
	process.send(await measure(values.side, values.origin, count), () => process.exit());
else await compare(count, new RegExp(values.peers, 'i'));
