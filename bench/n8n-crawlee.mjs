// The peer of bench/n8n.mjs: Crawlee's CheerioCrawler with Readability and turndown.
// Usage: node bench/n8n-crawlee.mjs START_URL CONCURRENCY
import { Readability } from '@mozilla/readability';
import { CheerioCrawler, Configuration, log } from 'crawlee';
import { parseHTML } from 'linkedom';
import TurndownService from 'turndown';

const [url, concurrency] = [process.argv[2], Number(process.argv[3])];
const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });
const pages = [];
log.setLevel(log.LEVELS.OFF);
const crawler = new CheerioCrawler(
	{
		minConcurrency: concurrency,
		maxConcurrency: concurrency,
		maxRequestRetries: 0,
		async requestHandler({ body, enqueueLinks }) {
			await enqueueLinks({ globs: ['**/*.html'].map((glob) => new URL(url).origin + '/' + glob) });
			const article = new Readability(parseHTML(String(body)).document).parse();
			pages.push(turndown.turndown(article?.content ?? ''));
		},
	},
	new Configuration({ persistStorage: false }),
);
const start = performance.now();
await crawler.run([url]);
const ms = performance.now() - start;
console.log(JSON.stringify({ ms, lengths: pages.map((page) => page.length) }));
