import { dispositionOf } from '../../../src/scrape/page-result';
import { crawlSite } from '../../../src/library';
import { jobOf, readAll, readOne, startCrawler } from '../../support/crawler';
import { page, startSite } from '../../support/site';
import { LOCAL } from '../../support/workflow';

const form = (button = 'Sign in') =>
	`<form method="post"><input name="user"><input type="password" name="pass"><button>${button}</button></form>`;
const framed = (title, main, beside = '') =>
	`<!doctype html><meta charset="utf-8"><title>${title}</title><nav><a href="/">Home</a> <a href="/shop">Shop</a></nav>${beside}<main><h1>${title}</h1>${main}</main><footer>Acme Ltd, 12 Park Row, Leeds</footer>`;
const prose = `<p>${'This part explains the work from start to finish, and what to check at the end. '.repeat(8)}</p>`;
const redirect = (location, status = 302) => ({ status, headers: { location } });
const links = (...paths) => paths.map((path) => `<a href="${path}">${path}</a>`).join(' ');
const probes = (site) => site.requests.filter(({ path }) => path.includes('/crawl4ai'));

async function codeOf(path, routes) {
	const site = await startSite(routes);
	return (await readOne(site.url(path), { render: 'never' })).error_code;
}

async function crawl(site, options = {}) {
	const pages = [];
	for await (const event of crawlSite(site.url(), { ...LOCAL, ...options })) {
		if (event.kind === 'page')
			pages.push([new URL(event.page.url).pathname, event.page.error_code]);
	}
	return pages;
}

describe('a login in place of the page', () => {
	test('is refused, with no text and the address of the login', async () => {
		const site = await startSite({
			'/plan': redirect('/login?next=/plan&token=abc'),
			'/login': page('Sign in', form()),
		});
		const result = await startCrawler().read(site.url('/plan'), jobOf());
		expect(result.item).toMatchObject({ error_code: 'login_required', fit_markdown: '' });
		expect(result.item.error_message).toContain(`a login at ${site.url('/login')}.`);
		expect(dispositionOf(result)).toBe('refused');
	});

	test.each([
		['a form at the address of the page', framed('Sign in', form())],
		[
			'a form in Finnish',
			framed('Tunnistaudu', `<p>Tämä sivu on vain jäsenille.</p>${form('Tunnistaudu')}`),
		],
		['a button for another site’s login', framed('Sign in', '<a href="/sso">Continue</a>')],
		['a form in Japanese', framed('会員専用', `<p>このページは会員専用です。</p>${form('送信')}`)],
		[
			'a form under the title of the page',
			framed('Plan', `<p>You must be logged in to see this.</p>${form()}`),
		],
		[
			'a sentence with a link',
			framed('Members only', '<p>Please <a href="/login">log in</a> first.</p>'),
		],
		[
			'a link that leads back, in any language',
			framed(
				'Vaja',
				'<p>Pead <a href="/w?title=Eri:Sisse&returnto=Team+plan">sisenema</a>, et lehti näha.</p>',
			),
		],
	])('%s', async (_, html) => {
		expect(await codeOf('/wiki/Team_plan', { '*': html })).toBe('login_required');
	});

	test.each([
		['a long page with a form', '/x?next=%2Fplan', framed('Acme', prose + form())],
		['the first of two steps', '/signin', framed('Welcome', '<form><input type="email"></form>')],
		['an address that robots.txt closes', '/closed/login', page('Sign in', form())],
	])('a redirect to %s', async (_, target, html) => {
		const robots = {
			headers: { 'content-type': 'text/plain' },
			body: 'User-agent: *\nDisallow: /closed',
		};
		const routes = { '/plan': redirect(target), [target]: html, '/robots.txt': robots };
		expect(await codeOf('/plan', routes)).toBe('login_required');
	});

	test.each([
		['an article with a login box', '/plan', framed('Plan', prose + form())],
		[
			'a short page with a box beside it',
			'/p/7',
			framed('Hours', '<p>9 to 5.</p>', `<aside>${form()}</aside>`),
		],
		[
			'a short page with a box below it',
			'/hours',
			framed('Hours', `<p>We are open from Monday to Friday, 9 to 5.</p>${form()}`),
		],
		[
			'a short page that offers a login',
			'/hours',
			framed('Hours', '<p>9 to 5.</p><p><a href="/login?next=/hours">Log in</a> to comment.</p>'),
		],
		['a login page', '/users/sign_in', framed('Sign in', form())],
		['a login page in any language', '/tunnistaudu', framed('Tervetuloa', form('Tunnistaudu'))],
		['a wiki’s login page', '/index.php?title=Special:UserLogin', framed('Log in', form())],
		['a blog’s login page', '/wp-login.php', framed('Log In', form())],
		['a registration', '/register', framed('Join us', form('Go'))],
	])('%s stays a page', async (_, path, html) => {
		expect(await codeOf(path, { '*': html })).toBeNull();
	});

	test('a home page is one only if it says so', async () => {
		const text = '<p>Members can <a href="/login">log in</a> here.</p>';
		expect(await codeOf('/', { '/': framed('Chess club', text) })).toBeNull();
		expect(await codeOf('/', { '/': framed('Login required', text) })).toBe('login_required');
	});

	test('an article about logins may be the target of a redirect', async () => {
		const routes = { '/old': redirect('/docs/login'), '/docs/login': framed('Login', prose) };
		expect(await codeOf('/old', routes)).toBeNull();
	});

	test.each([1, 5])(
		'is each page’s own failure in a crawl at concurrency %i',
		async (concurrency) => {
			const site = await startSite({
				'/': page('Home', prose + links('/a', '/b', '/login', '/c')),
				'/a': redirect('/login'),
				'/b': redirect('/login?next=/b'),
				'/c': redirect('https://sso.example/authorize?client=1'),
				'/login': page('Sign in', form()),
			});
			const failed = (await crawl(site, { concurrency })).filter(([, code]) => code);
			expect(failed).toEqual(['/a', '/b', '/c'].map((path) => [path, 'login_required']));
		},
	);
});

describe('"not found" with status 200', () => {
	test.each([
		'404 - Page not found',
		'Seite nicht gefunden',
		'ページが見つかりません',
		'Sivua ei löytynyt',
	])('"%s" needs no further request', async (title) => {
		const site = await startSite({ '/gone': framed(title, '<p>:(</p>') });
		expect(await readOne(site.url('/gone'))).toMatchObject({
			error_code: 'not_found',
			status: 200,
		});
		expect(site.pageRequests()).toHaveLength(1);
	});

	test.each([
		['a link home', () => framed('Samahani', '<p>Ukurasa haupo.</p><a href="/">Rudi</a>')],
		['the address repeated', ({ url }) => framed('Samahani', `<p>Ukurasa ${url} haupo.</p>`)],
		['a few words in the site’s frame', () => framed('Samahani', '<p>Ukurasa haupo.</p>')],
		['the home page', () => '<link rel="canonical" href="/">' + framed('Acme', prose)],
		['a long notice', () => framed('Page not found', prose)],
		['an apology', () => framed('Oops!', '<p>This one has wandered off.</p>')],
	])('%s is compared with an address that cannot exist, once', async (_, missing) => {
		const site = await startSite({ '/': page('Home'), '/hours': page('Hours'), '*': missing });
		const items = await readAll(['/gone', '/lost', '/hours'].map(site.url));
		expect(items.map((item) => item.error_code)).toEqual(['not_found', 'not_found', null]);
		expect(probes(site)).toHaveLength(1);
	});

	test('a redirect to the home page is one only where every address leads there', async () => {
		const routes = { '/': page('Home', prose), '/old': redirect('/') };
		expect(await codeOf('/old', routes)).toBeNull();
		expect(await codeOf('/old', { ...routes, '*': redirect('/') })).toBe('not_found');
	});

	test.each([
		['/status/404', framed('404 Not Found', '<p>The server cannot find the resource.</p>')],
		['/blog/7', framed('How to fix a 404', prose)],
		['/p/12', framed('Peugeot 404', '<p>A family car, built from 1960.</p>')],
		['/p/13', framed('Thanks', '<p>We will write soon.</p><a href="/">Home</a>')],
	])('%s stays a page', async (path, html) => {
		expect(await codeOf(path, { [path]: html, '*': framed('Page not found', '') })).toBeNull();
	});

	test('the only page of a server stays a page', async () => {
		expect(await codeOf('/x', { '*': framed('Karibu', '<p>Tunafungua saa tatu.</p>') })).toBeNull();
	});

	test('a folder’s page that the site shows for all that it lacks stays a page', async () => {
		const welcome = framed('Welcome', '<p>Our manual.</p>');
		const routes = { '*': ({ url }) => (url.startsWith('/docs/') ? welcome : 404) };
		expect(await codeOf('/docs/', routes)).toBeNull();
	});

	test('a crawl names the missing pages, and probes no site that has none', async () => {
		const site = await startSite({
			'/': page('Home', prose + links('/hours', '/gone')),
			'/hours': page('Hours'),
			'/gone': page('Going'),
		});
		await crawl(site);
		expect(probes(site)).toEqual([]);
		Object.assign(site.routes, {
			'/gone': redirect('/404.html'),
			'/404.html': framed('Not found', ''),
		});
		expect(await crawl(site)).toEqual([
			['/', null],
			['/hours', null],
			['/gone', 'not_found'],
		]);
	});
});
