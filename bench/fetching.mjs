// Usage: node bench/fetching.mjs DATA_DIR
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { readPages } from '../dist/src/index.js';
import { isChallenge } from '../dist/src/fetch/challenge.js';
import { readRobots } from '../dist/src/fetch/robots/robots-rules.js';

const data = process.argv[2];
const PAGE = '<h1>Beds</h1><p>Water the beans every morning.</p>';

function robotsCases() {
	const cases = JSON.parse(readFileSync(join(data, 'robots/cases.json'), 'utf8'));
	const results = cases.flatMap(({ name, robots_base64, checks }) =>
		checks.map(({ url, agent, allowed }) => {
			const rules = readRobots(new URL(url).origin, Buffer.from(robots_base64, 'base64'), agent);
			return { name, url, right: rules.allows(new URL(url)) === allowed };
		}),
	);
	const wrong = results.filter(({ right }) => !right);
	console.log(
		`robots.txt: ${results.length - wrong.length} of ${results.length} checks pass`,
		...wrong,
	);
}

function challengeAlarms() {
	const files = ['wcxb', 'multilingual'].flatMap((set) =>
		readdirSync(join(data, set, 'html')).map((name) => join(set, 'html', name)),
	);
	const alarms = files.filter((file) =>
		isChallenge({}, gunzipSync(readFileSync(join(data, file)))),
	);
	console.log(
		`Taken for a bot challenge: ${alarms.length} of ${files.length} real pages`,
		...alarms,
	);
}

/** Reads `pages` URLs from each of `hosts` loopback servers, with default options. */
async function crawl(hosts, pages, statusOf, latencyMs) {
	const start = async () => {
		const server = createServer((request, response) => {
			const status = request.url === '/robots.txt' ? 404 : statusOf();
			setTimeout(
				() => response.writeHead(status, { 'content-type': 'text/html' }).end(PAGE),
				latencyMs,
			);
		});
		await once(server.listen(0, '127.0.0.1'), 'listening');
		return server;
	};
	const servers = await Promise.all(Array.from({ length: hosts }, start));
	const urls = servers.flatMap((server) =>
		Array.from({ length: pages }, (_, page) => `http://127.0.0.1:${server.address().port}/${page}`),
	);
	const since = performance.now();
	const items = await readPages(urls, { allowPrivateNetwork: true });
	for (const server of servers) server.close();
	const read = items.filter((item) => item.fit_markdown.includes('beans')).length;
	return {
		summary: `${read} of ${urls.length} pages`,
		seconds: (performance.now() - since) / 1000,
	};
}

async function manyHosts(latencyMs) {
	const { summary, seconds } = await crawl(50, 10, () => 200, latencyMs);
	// Each host takes robots.txt and 10 pages, 250 ms apart, and 5 requests run at once.
	const ideal = Math.max(10 * 250 + latencyMs, (50 * 11 * latencyMs) / 5) / 1000;
	const over = ((seconds / ideal - 1) * 100).toFixed(1);
	console.log(
		`50 hosts, ${latencyMs} ms latency: ${summary} in ${seconds.toFixed(2)} s, ${over}% over the ideal ${ideal} s`,
	);
}

async function refusals(name, refuses) {
	const { summary, seconds } = await crawl(1, 300, () => (refuses() ? 429 : 200), 0);
	console.log(`429 to ${name}: ${summary} in ${seconds.toFixed(0)} s`);
}

robotsCases();
challengeAlarms();
await crawl(4, 2, () => 200, 0);
for (const latencyMs of [0, 50, 200]) await manyHosts(latencyMs);
let asked = 0;
await Promise.all([
	refusals('every fourth request', () => ++asked % 4 === 0),
	refusals('a random quarter of the requests', () => Math.random() < 0.25),
]);
