import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { linking, pathOf, xml } from '../site/support';
import { n8n } from '../support/n8n';
import { describeWith, startTinyproxy } from '../support/proxies';
import { closeLater, page, startSite } from '../support/site';
import { SLIM, trackingWorkflow } from '../support/tracking-workflow';
import { LOCAL } from '../support/workflow';

const { serveFolder } = globalThis.nodeRequire('../../scripts/file-server.mjs');

const MANUALS = [
	[
		'python3.11-doc',
		'/usr/share/doc/python3.11/html',
		'tutorial/appetite.html',
		'tutorial/whatnow.html',
	],
	[
		'postgresql-doc-15',
		'/usr/share/doc/postgresql-doc-15/html',
		'tutorial-join.html',
		'tutorial-agg.html',
	],
];

globalThis
	.nodeRequire('../../scripts/programs.mjs')
	.installPrograms(Object.fromEntries(MANUALS.map(([name, folder]) => [name, folder])));

const INDEXES = /^\/(genindex.*|py-modindex|search|contents|bookindex)\.html$/;

/** The content pages that links lead to, found in the files themselves and by other means than the crawler's. */
function reachable(folder) {
	const paths = new Set(['/index.html']);
	for (const path of paths) {
		for (const [, href] of readFileSync(join(folder, path), 'utf8').matchAll(
			/<a [^>]*?href="([^":#?]+\.html)[#"]/g,
		)) {
			const target = href.startsWith('/') ? href : join(dirname(path), href);
			if (existsSync(join(folder, target))) paths.add(target);
		}
	}
	return [...paths].filter((path) => !INDEXES.test(path)).sort();
}

for (const [name, source, edited, deleted] of MANUALS) {
	describeWith(source, 'tinyproxy')(name, () => {
		let folder, site;
		const pathsOf = (items) => items.filter(({ success }) => success).map(({ url }) => pathOf(url));

		beforeAll(async () => {
			folder = mkdtempSync(join(tmpdir(), 'crawl4ai-manual-'));
			closeLater(() => rmSync(folder, { recursive: true }));
			cpSync(source, folder, { recursive: true });
			const serve = serveFolder(folder);
			site = await startSite({ '*': (request, response) => void serve(request, response) });
		});

		test('through a proxy with a password, each page comes once, also when the crawl is resumed five times', async () => {
			const proxy = await startTinyproxy({ username: 'reader', password: 'secret' });
			const credentials = await n8n.credential('crawl4aiProxyApi', proxy.proxy);
			const crawl = (more) =>
				n8n.runNode(
					'crawlSite',
					{ url: site.url('/index.html'), useProxy: true, options: SLIM, ...more },
					{ credentials },
				);
			const whole = (await crawl({ maxPages: 5000 })).json('Node');
			expect(pathsOf(whole).sort()).toEqual(reachable(folder));
			expect(site.requests.every(({ headers }) => /tinyproxy/.test(headers.via))).toBe(true);
			// Each page that is opened in a browser asks for the scripts and styles that may not be cached.
			const asked = site.requests
				.map(({ path }) => path)
				.filter((path) => !/\.(js|css)(\?|$)/.test(path));
			expect(asked).toHaveLength(new Set(asked).size);

			const legs = [];
			let resume = '';
			do {
				const run = await crawl({ maxPages: Math.ceil(whole.length / 6), resume });
				legs.push(run.json('Node'));
				[{ resume }] = run.json('Node', 1);
			} while (resume);
			const essence = (items) =>
				items.map(({ url, depth, parent_url, content_hash }) => [
					url,
					depth,
					parent_url,
					content_hash,
				]);
			expect(legs).toHaveLength(6);
			expect(essence(legs.flat())).toEqual(essence(whole));
		});

		test('a second run downloads next to nothing, and a third gives exactly what was changed', async () => {
			const workflow = await n8n.save(
				trackingWorkflow(site.url('/index.html'), name.replace(/\W/g, '_')),
			);
			const first = await n8n.run(workflow);
			expect(first.hints('Node')).toMatchObject([{ message: expect.stringMatching(/no rows/) }]);
			const second = await n8n.run(workflow);
			const [[before], [after]] = [first.json('Node', 1), second.json('Node', 1)];
			expect(after.known_pages).toBe(reachable(folder).length);
			expect(after.bytes).toBeLessThan(before.bytes / 10);
			expect(second.json('Node')).toEqual([]);

			const html = readFileSync(join(folder, edited), 'utf8');
			const addition = '<p>This chapter now has <a href="/added.html">a sequel</a> of its own.</p>';
			writeFileSync(
				join(folder, edited),
				html.replace('<p>', `${addition}<p>`).replace(/<\/h1>/, `$&${addition}`),
			);
			writeFileSync(join(folder, 'added.html'), page('Sequel'));
			rmSync(join(folder, deleted));
			const third = await n8n.run(workflow);
			expect(pathsOf(third.json('Node'))).toEqual([`/${edited}`, '/added.html']);
			const rows = third.json('Node', 2).filter(({ action }) => action !== 'none');
			expect(Object.fromEntries(rows.map(({ url, change }) => [pathOf(url), change]))).toEqual({
				[`/${edited}`]: 'changed',
				'/added.html': 'new',
				[`/${deleted}`]: 'removed',
			});
		});
	});
}

test('a bad night fails the workflow, and the next good one has no news', async () => {
	const paths = Array.from({ length: 8 }, (_, at) => `/${at}`);
	const good = ({ url }) => page(url);
	const site = await startSite({ '/': linking('Home', ...paths), '*': good });
	const workflow = await n8n.save(trackingWorkflow(site.url(), 'bad_night'));
	await n8n.run(workflow);
	site.routes['*'] = 404;
	const bad = await n8n.run(workflow);
	expect(bad.error.message).toMatch(/^8 of 9 known pages .* Nothing was deleted or replaced/);
	site.routes['*'] = good;
	const next = await n8n.run(workflow);
	expect(next.json('Node', 1)).toMatchObject([{ pages: 0, changes: { unchanged: 9 } }]);
});

test("Modified Since takes one of n8n's dates, and finds a blog's new posts by its feed", async () => {
	const item = (path, hours) =>
		`<item><link>${path}</link><pubDate>${new Date(Date.now() - hours * 3_600_000).toUTCString()}</pubDate></item>`;
	const site = await startSite({
		'/': `<link rel="alternate" type="application/rss+xml" href="/rss">${linking('Blog', '/old')}`,
		'/rss': xml(`<rss><channel>${item('/new', 2)}${item('/old', 90)}</channel></rss>`),
		'/new': page('New'),
	});
	const options = { ...LOCAL, modifiedSince: '={{ $now.minus({ days: 1 }) }}' };
	const run = await n8n.runNode('crawlSite', { url: site.url(), options });
	expect(run.json('Node')).toMatchObject([{ title: 'New', page_type: 'content' }]);
	expect(run.json('Node', 1)[0].message).toMatch(/^Read 1 page\. Left out 1 older page/);
});

test('a run of pages that always answer 503 does not cost the healthy pages behind it', async () => {
	const paths = Array.from({ length: 60 }, (_, at) => `/${at}`);
	const routes = paths.map((path, at) => [path, at >= 5 && at < 20 ? 503 : page(path)]);
	const site = await startSite({ '/': linking('Home', ...paths), ...Object.fromEntries(routes) });
	const options = { ...LOCAL, maxRetries: 0, maxWaitSeconds: 3, concurrency: 1 };
	const run = await n8n.runNode('crawlSite', { url: site.url(), options });
	expect(run.json('Node', 1)).toMatchObject([{ succeeded: 46 }]);
});
