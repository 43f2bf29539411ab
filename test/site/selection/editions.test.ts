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
