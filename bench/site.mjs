// How a crawl's memory, CPU time and event loop hold up with size. Usage: node --expose-gc bench/site.mjs [PAGES]
// The site is generated, and served on loopback by a process of its own.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { fileURLToPath } from 'node:url';
import { Crawler } from '../dist/src/scrape/crawler.js';
import { checkOptions } from '../dist/src/scrape/job.js';
import { runCrawl } from '../dist/src/site/crawl.js';
import { KnownPages } from '../dist/src/site/changes/known-pages.js';
import { planCrawl } from '../dist/src/site/plan.js';
import { cpuMs } from './usage.mjs';

const PAGES = Number(process.argv[2] ?? 50_000);
const OPTIONS = { allowPrivateNetwork: true, delayMs: 0, concurrency: 10, render: 'never' };
const pathTo = (at) => (at === 0 ? '/' : `/guides/section-${at % 97}/article-number-${at}.html`);

/** About 8 KB, with a menu of 30 links and ten links to further pages. */
function pageAt(at) {
	const numbers = Array.from({ length: 40 }, (_, place) =>
		place < 30 ? place : at * 10 + place - 29,
	);
	const links = numbers
		.filter((to) => to < PAGES)
		.map((to) => `<a href="${pathTo(to)}">Article ${to}</a>`);
	const text = `<p>${`Bed ${at} is watered at dawn and weeded on Fridays. `.repeat(10)}</p>`.repeat(
		10,
	);
	return `<title>Bed ${at}</title><nav>${links.join('')}</nav><main><h1>Bed ${at}</h1>${text}</main>`;
}

async function serve() {
	const server = createServer(({ url, headers }, response) => {
		if (url === '/all.xml') {
			const entry = (_, at) => `<url><loc>http://${headers.host}${pathTo(at)}</loc></url>`;
			const body = `<urlset>${Array.from({ length: PAGES }, entry).join('')}</urlset>`;
			return response.writeHead(200, { 'content-type': 'application/xml' }).end(body);
		}
		if (/\.(txt|xml)$/.test(url)) return response.writeHead(404).end();
		if (headers['if-none-match']) return response.writeHead(304).end();
		const body = pageAt(Number(/(\d+)\.html/.exec(url)?.[1] ?? 0));
		return response.writeHead(200, { 'content-type': 'text/html', etag: '"1"' }).end(body);
	});
	await once(server.listen(0, '127.0.0.1'), 'listening');
	process.on('disconnect', () => process.exit()).send(server.address().port);
}

function heapMb() {
	globalThis.gc();
	return process.memoryUsage().heapUsed / 1e6;
}

async function measure(name, url, { rows, output = 'page', heapAt = [], ...more }) {
	const delay = monitorEventLoopDelay({ resolution: 5 });
	const [began, cpu] = [performance.now(), cpuMs()];
	const heaps = [];
	let pages = 0;
	let end;
	delay.enable();
	const known = rows && (await KnownPages.from(rows));
	const settings = { maxPages: PAGES, ...more };
	const plan = await planCrawl({ url, output, options: checkOptions(OPTIONS), settings, known });
	const crawler = new Crawler(OPTIONS);
	for await (const event of runCrawl(crawler, plan)) {
		if (event.kind === 'end') end = event;
		else if (heapAt.includes(++pages)) heaps.push(`${heapMb().toFixed(1)} MB at ${pages}`);
	}
	await crawler.close();
	const loop = `loop delay p99 ${Math.round(delay.percentile(99) / 1e6)} ms, max ${Math.round(delay.max / 1e6)} ms`;
	const times = `${((performance.now() - began) / 1000).toFixed(1)} s, ${((cpuMs() - cpu) / 1000).toFixed(1)} s of CPU`;
	// A forced collection holds up the loop by itself.
	const load = heaps.length > 0 ? `heap ${heaps.join(', ')}` : loop;
	console.log(`${name}: ${pages} pages, ${end.changes.length} rows, ${times}; ${load}`);
	return end;
}

if (process.send) await serve();
else {
	const server = fork(fileURLToPath(import.meta.url), [String(PAGES)]);
	const origin = `http://127.0.0.1:${(await once(server, 'message'))[0]}`;
	await measure('Streaming crawl', origin, { heapAt: [1000, PAGES / 5, PAGES] });
	const list = { output: 'urls' };
	await measure('Sitemap to URLs', `${origin}/all.xml`, list);
	const { resume } = (
		await measure('Stopped after one', `${origin}/all.xml`, { ...list, maxPages: 1 })
	).summary;
	await measure(`Resumed from ${resume.length} characters`, `${origin}/all.xml`, {
		...list,
		maxPages: 1,
		resume,
	});
	const { changes } = await measure('First tracked run', origin, { rows: [] });
	await measure('All known, all 304', origin, { rows: changes });
	server.disconnect();
}
