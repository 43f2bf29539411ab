// How well a crawl with default options picks the content of real site software.
// Usage: node bench/site-selection.mjs SITES_DIR [name...]
// SITES_DIR has one script for each site, which takes a port and serves the site on it.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { closeBrowsers, crawlSite } from '../dist/src/index.js';

const sitemapOf = async (origin, path) =>
	[...(await (await fetch(origin + path)).text()).matchAll(/<loc>http:\/\/[^/]+([^<]+)/g)].map(
		(it) => it[1],
	);
const bare = (path) => path.replace(/(?<=.)\/(index\.html)?$/, '');

/** `wanted` lists the right crawl. Where that is more than the budget, `isJunk` judges what came. */
const CRAWLS = [
	{
		site: 'wordpress',
		start: '/',
		wanted: async (origin) => [
			...(await sitemapOf(origin, '/wp-sitemap-posts-post-1.xml')),
			...(await sitemapOf(origin, '/wp-sitemap-posts-page-1.xml')),
		],
	},
	{
		site: 'mediawiki',
		start: '/',
		wanted: async (origin) => {
			const answer = await fetch(
				`${origin}/api.php?action=query&list=allpages&aplimit=99&format=json`,
			);
			return (await answer.json()).query.allpages.map(
				({ title }) => `/index.php/${title.replaceAll(' ', '_')}`,
			);
		},
	},
	{
		site: 'sphinx',
		start: '/3/',
		isJunk: /genindex|modindex|search\.html|contents\.html|_sources/,
	},
	{
		site: 'sphinx',
		start: '/3/',
		isJunk: /genindex|modindex|search\.html|contents\.html|_sources/,
		maxPages: 1000,
	},
	{
		site: 'docsify',
		start: '/',
		wanted: async () => ['/', ...Array.from({ length: 16 }, (_, at) => `/#/topic-${at}`)],
	},
	...['/docs/', '/docs/topic-3/'].map((start) => ({
		site: 'mkdocs',
		start,
		wanted: async (origin) => [
			...(await sitemapOf(origin, '/docs/sitemap.xml')),
			...['manual.pdf', 'warranty.docx', 'prices.xlsx', 'training.pptx', 'parts.csv'].map(
				(it) => `/docs/files/${it}`,
			),
			'/uploads/datasheet.pdf',
		],
	})),
	{ site: 'apache', start: '/manual/', isJunk: /^\/manual\/(?!en\b)/ },
	{
		site: 'apache',
		start: '/manual/',
		isJunk: /^\/manual\/(?!en\b)/,
		maxPages: 1000,
		scope: 'host',
	},
	{
		site: 'docusaurus',
		start: '/',
		wanted: async (origin) =>
			(await sitemapOf(origin, '/sitemap.xml')).filter(
				(path) => !/^\/blog$|\/(1\.0|next|tags|authors|archive)(\/|$)/.test(path),
			),
	},
];
const FIRST_PORT = 8101;
const PORTS = ['wordpress', 'mediawiki', 'sphinx', 'docsify', 'mkdocs', 'apache', 'docusaurus'];
const NO_PAGE =
	/robots\.txt|sitemap[^/]*\.xml|\/(feed\/|rss\.xml)$|load\.php|\.(css|js|md|png|svg|ico|woff2?)(\?|$)/;

/** The sites know their own address, so requests are counted by a proxy. */
async function startCounter() {
	const paths = [];
	const server = createServer((incoming, outgoing) => {
		const url = new URL(incoming.url);
		if (url.hostname !== '127.0.0.1') return outgoing.writeHead(404).end();
		paths.push(url.pathname + url.search);
		const passed = request(url, { headers: incoming.headers }, (answer) =>
			answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
		);
		passed.on('error', () => outgoing.destroy()).end();
	});
	await once(server.listen(0, '127.0.0.1'), 'listening');
	return { server, paths, proxy: `127.0.0.1:${server.address().port}` };
}

async function measure({ site, start, wanted, isJunk, ...settings }, origin) {
	const { server, paths, proxy } = await startCounter();
	const got = [];
	let summary;
	const options = { allowPrivateNetwork: true, delayMs: 0, proxy, ...settings };
	for await (const event of crawlSite(origin + start, options)) {
		if (event.page?.success) got.push(bare(event.page.final_url.slice(origin.length)));
		summary = event.summary;
	}
	server.close();
	const right = wanted && new Set((await wanted(origin)).map(bare));
	const junk = got.filter((path) => (right ? !right.has(path) : isJunk.test(path)));
	const missed = [...(right ?? [])].filter((path) => !got.includes(path));
	const requests = paths.filter((path) => !NO_PAGE.test(path));
	const found = right
		? `${right.size - missed.length} of ${right.size}`
		: `${got.length - junk.length}`;
	console.log(
		`| ${site} ${start} | ${found} | ${junk.length} | ${(requests.length / got.length).toFixed(2)} |`,
	);
	if (!process.env.SHOW) return;
	const wasted = requests.filter((path) => !got.includes(bare(path)));
	const archives = summary.skipped.archive?.urls.map((url) => url.slice(origin.length)).join(' ');
	console.log({
		message: summary.message,
		warnings: summary.warnings,
		junk,
		missed,
		wasted: wasted.slice(0, 45).join(' '),
		archives,
	});
}

const answers = (origin) => fetch(origin, { redirect: 'manual' }).then(Boolean, () => false);
const [folder, ...names] = process.argv.slice(2);
console.log(
	'| Site | Wanted pages | Junk | Page requests for each page |\n| --- | --: | --: | --: |',
);
for (const [place, site] of PORTS.entries()) {
	if (names.length > 0 && !names.includes(site)) continue;
	const origin = `http://127.0.0.1:${FIRST_PORT + place}`;
	const server = spawn('bash', [join(folder, `${site}.sh`), FIRST_PORT + place], {
		stdio: 'ignore',
		detached: true,
	});
	try {
		while (!(await answers(origin)) && server.exitCode === null) await sleep(500);
		for (const crawl of CRAWLS.filter((it) => it.site === site)) await measure(crawl, origin);
	} finally {
		if (server.exitCode === null) process.kill(-server.pid);
	}
}
await closeBrowsers();
