import { setTimeout as sleep } from 'node:timers/promises';
import { crawlSite, extractJson, readPages } from '../../src/library';
import { shell } from '../browser/support';
import { page, startSite } from '../support/site';
import { LOCAL } from '../support/workflow';

const links = (...paths) => paths.map((path) => `<a href="${path}">${path}</a>`).join(' ');
const setting = (cookie, body) => ({ headers: { 'set-cookie': `${cookie}; Path=/` }, body });
const sent = (site, path) =>
	site.requests.findLast((request) => request.path === path).headers.cookie;

async function crawl(site, options = {}) {
	const pages = [];
	for await (const event of crawlSite(site.url(), { ...LOCAL, ...options })) {
		if (event.kind === 'page') pages.push(event.page);
	}
	return pages;
}

test.each([1, 5])(
	'a page has the cookies of the pages that led to it, at concurrency %i',
	async (concurrency) => {
		const site = await startSite({
			'/': setting('lang=en', page('Home', links('/de', '/slow', '/maps'))),
			'/de': setting('lang=de', page('German', links('/karten'))),
			'/slow': async () => (await sleep(100), page('Slow', links('/letters'))),
			'*': ({ url }) => page(url),
		});
		await crawl(site, { concurrency });
		const cookies = ['/maps', '/letters', '/karten'].map((path) => sent(site, path));
		expect(cookies).toEqual(['lang=en', 'lang=en', 'lang=de']);
		await crawl(site, { concurrency });
		expect(sent(site, '/')).toBeUndefined();
	},
);

test('the start page’s session cookie is renewed for all, and the user’s preference stays', async () => {
	const site = await startSite({
		'/': {
			headers: { 'set-cookie': ['sid=1', 'region=us'] },
			body: page('Home', links('/a', '/b')),
		},
		'/a': setting('sid=2', page('A')),
		'/b': page('B'),
	});
	await crawl(site, { concurrency: 1, cookies: 'region=eu' });
	expect(sent(site, '/b')).toBe('region=eu; sid=2');
});

test('a cookie that a script sets is kept too', async () => {
	const site = await startSite({
		'/': shell(
			`document.cookie = 'seen=1'; show('<h1>Home</h1><p>Our maps.</p>${links('/maps')}')`,
		),
		'/maps': page('Maps'),
	});
	await crawl(site);
	expect(sent(site, '/maps')).toBe('seen=1');
});

test('steps meet every page as a first visitor does', async () => {
	const site = await startSite({
		'/': setting('sid=1', page('Home', links('/maps'))),
		'/maps': page('Maps'),
	});
	await crawl(site, { steps: 'wait h1' });
	expect(sent(site, '/maps')).toBeUndefined();
});

test('each page of a list has the cookies of those before it', async () => {
	const list = (next) =>
		page('List', `<p class="row">A row</p>${next ? `<a rel="next" href="${next}">Next</a>` : ''}`);
	const site = await startSite({
		'/1': setting('a=1', list('/2')),
		'/2': setting('b=2', list('/3')),
		'/3': list(''),
	});
	const schema = { baseSelector: '.row', fields: [{ name: 'text', type: 'text' }] };
	await extractJson(site.url('/1'), { ...LOCAL, schema, followNextPage: true });
	expect(sent(site, '/3')).toBe('a=1; b=2');
});

test('no cookie passes from one of the user’s URLs to another', async () => {
	const site = await startSite({ '/a': setting('sid=1', page('A')), '/b': page('B') });
	await readPages([site.url('/a'), site.url('/b')], { ...LOCAL, concurrency: 1 });
	expect(sent(site, '/b')).toBeUndefined();
});

test('a page that changes its own address is read once, with its links as a browser resolves them', async () => {
	const site = await startSite({
		'/': page('Home', links('/old/guide')),
		'/old/guide': shell(
			`history.replaceState(null, '', '/new/guide'); show('<h1>Guide</h1><p>Read on.</p>${links('next')}')`,
		),
		'/new/next': page('Next'),
	});
	const pages = await crawl(site);
	expect(pages.map(({ final_url, success }) => success && final_url)).toEqual(
		['/', '/old/guide', '/new/next'].map(site.url),
	);
	const [alone] = await readPages([site.url('/old/guide')], LOCAL);
	expect(alone.final_url).toBe(site.url('/new/guide'));
});
