import { page, startSite } from '../../support/site';
import { anchors, crawl, sitemap, startTable, tagged } from '../support';

const TOPICS = ['', 'setup', 'faq'];
const LANGUAGES = ['en', 'de', 'pt-br'];

/** Every topic in every edition, each linking to its twins before the other topics. */
async function editions(names, addressOf, { hreflang = true, label = (name) => name } = {}) {
	const routes = {};
	for (const name of names) {
		for (const topic of TOPICS) {
			const twins = names.map(
				(it) =>
					`<a href="${addressOf(it, topic)}" ${hreflang ? `hreflang="${it}"` : ''}>${label(it)}</a>`,
			);
			const nav = `<nav>${twins.join(' ')}${anchors(...TOPICS.map((it) => addressOf(name, it)))}</nav><main>`;
			const html = page(`${name} ${topic}`).replace('<main>', nav);
			routes[addressOf(name, topic)] = tagged(
				LANGUAGES.includes(name) ? html.replace('"en"', `"${name}"`) : html,
			);
		}
	}
	return await startSite({ ...routes, '/sitemap.xml': sitemap(...Object.keys(routes).reverse()) });
}

const STYLES = {
	'in folders': (name, topic) => `/${name}/${topic}`,
	'with one at the root': (name, topic) => (name === 'en' ? `/${topic}` : `/${name}/${topic}`),
	'by a parameter': (name, topic) => `/${topic}?lang=${name}`,
	'by an ending': (name, topic) => `/${topic || 'index'}.${name}.html`,
};

describe.each(Object.entries(STYLES))('languages %s', (_, addressOf) => {
	test.each(['en', 'de'])('a start in %s stays in it, and asks for no other', async (name) => {
		const site = await editions(LANGUAGES, addressOf);
		const { paths } = await crawl(site.url(addressOf(name, '')), { scope: 'host' });
		expect(paths.sort()).toEqual(TOPICS.map((topic) => addressOf(name, topic)).sort());
		expect(site.pageRequests().filter(({ path }) => !path.endsWith('.xml'))).toHaveLength(3);
	});

	test('are told by their pages when no link names them', async () => {
		const site = await editions(LANGUAGES, addressOf, { hreflang: false });
		expect((await crawl(site.url(addressOf('en', '')), { scope: 'host' })).paths).toHaveLength(3);
	});
});

test('the option, or a pattern that names them, takes the others', async () => {
	const site = await editions(LANGUAGES, STYLES['with one at the root']);
	expect((await crawl(site.url(), { allEditions: true })).paths).toHaveLength(9);
	expect((await crawl(site.url(), { includeUrls: '/de/*' })).paths).toHaveLength(4);
});

test('a region whose folder is not named for its language is another edition', async () => {
	const folders = { 'en-us': '/', 'en-gb': '/uk/' };
	const site = await editions(Object.keys(folders), (name, topic) => folders[name] + topic);
	expect((await crawl(site.url())).paths.sort()).toEqual(['/', '/faq', '/setup']);
	expect(site.timesAsked('/uk/faq')).toBe(0);
});

test('behind 304s the sitemap brings in no other language', async () => {
	const site = await editions(LANGUAGES, STYLES['with one at the root']);
	const { night } = startTable(site.url());
	await night();
	expect((await night()).paths).toEqual([]);
});

test('a folder that is only named like a language is read', async () => {
	const site = await startSite({
		'/': page('Intranet') + '<a href="/hr/">HR</a><a href="/it/">IT</a>',
		'*': ({ url }) => page(url),
	});
	expect((await crawl(site.url(), { discovery: 'links' })).paths).toEqual(['/', '/hr/', '/it/']);
});

test.each([
	['/docs/', '/docs/'],
	['/docs/1.0/', '/docs/1.0/'],
])('a start at %s stays in its version', async (start, folder) => {
	const addressOf = (name, topic) => (name === '2.0' ? `/docs/${topic}` : `/docs/${name}/${topic}`);
	const site = await editions(['next', '2.0', '1.0'], addressOf, { hreflang: false });
	const { paths } = await crawl(site.url(start), { scope: 'host' });
	expect(paths.sort()).toEqual(TOPICS.map((topic) => folder + topic).sort());
});

test("each release's notes are content", async () => {
	const site = await editions(['1.0', '2.0'], (name, topic) => `/releases/${name}/${topic}`, {
		hreflang: false,
	});
	expect((await crawl(site.url('/releases/1.0/'), { scope: 'host' })).paths).toHaveLength(6);
});

test.each([
	['that no link names', LANGUAGES, STYLES['with one at the root'], { hreflang: false }],
	['in /uk/', ['en-us', 'en-gb'], (name, topic) => (name === 'en-gb' ? '/uk/' : '/') + topic, {}],
])('editions %s stay out on later nights', async (_, names, addressOf, options) => {
	const { night, table } = startTable((await editions(names, addressOf, options)).url());
	for (let nights = 0; nights < 3; nights++) await night();
	expect(table.size).toBe(3);
});

test.each([
	['chapters with numbers', { '/docs/1.1/': '1.1 Intro', '/docs/1.2/': '1.2 Setup' }],
	['sections named like channels', { '/docs/edge/': 'Edge Functions', '/docs/dev/': 'Dev' }],
])('%s are no versions', async (_, links) => {
	const menu = Object.entries(links).map(([href, text]) => `<a href="${href}">${text}</a>`);
	const site = await startSite({ '*': ({ url }) => `${page(url)}<nav>${menu.join('')}</nav>` });
	const { paths } = await crawl(site.url('/docs/'), { discovery: 'links' });
	expect(paths).toEqual(['/docs/', ...Object.keys(links)]);
});

test.each([
	['an undetermined language', '<a href="/a/" hreflang="und">A</a>'],
	[
		'the language without its region',
		'<link hreflang="en-us" href="/"><a href="/a/" hreflang="en">A</a>',
	],
	[
		'two languages',
		'<link hreflang="en" href="/a/"><link hreflang="de" href="/a/"><a href="/a/">A</a>',
	],
])('a link that states %s leads to no other edition', async (_, body) => {
	const site = await startSite({ '/': page('Home', body), '/a/': page('A') });
	expect((await crawl(site.url())).paths).toEqual(['/', '/a/']);
});

test('a start page that declares the wrong language does not shut out its own folder', async () => {
	const site = await startSite({
		'/de/': page('Start') + anchors('a', 'b'),
		'*': ({ url }) => page(url).replace('"en"', '"de"'),
	});
	expect((await crawl(site.url('/de/'), { discovery: 'links' })).paths).toHaveLength(3);
});
