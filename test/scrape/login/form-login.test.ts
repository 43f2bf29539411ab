import { json, text } from 'node:stream/consumers';
import { crawlSite, readPages } from '../../../src/library';
import { checkLogin } from '../../../src/scrape/login/check-login';
import { shell } from '../../browser/support';
import { loginForm, PASSWORD, seeOther, startMembersSite } from '../../support/members-site';
import { page, startSite } from '../../support/site';
import { makeCertificate, readInProcess } from '../../support/tls';
import { LOCAL } from '../../support/workflow';

const read = (site, paths = ['/notes/0'], options = {}) =>
	readPages(paths.map(site.url), { ...LOCAL, login: site.login, ...options });
const codes = (items) => items.map((item) => item.error_code);

async function crawl(site, options = {}) {
	const pages = [];
	for await (const event of crawlSite(site.url(), { ...LOCAL, login: site.login, ...options })) {
		if (event.kind === 'page') pages.push(event.page);
	}
	return pages;
}

describe('over HTTP', () => {
	test('one login with the form’s hidden fields serves all pages, and no later call', async () => {
		const site = await startMembersSite();
		const items = await read(site, site.paths, { render: 'never' });
		expect(items.map((item) => item.title)).toEqual(['Note 0', 'Note 1', 'Note 2']);
		expect(site.state.posts).toEqual([{ token: 't0k', user: 'ann', pass: PASSWORD, go: '1' }]);
		const [later] = await read(site, ['/notes/0'], { login: undefined });
		expect(later.error_message).toMatch(/leads to a login.*Form Login/);
	});

	test.each([1, 5])(
		'a session that ends is renewed once, at concurrency %i',
		async (concurrency) => {
			const site = await startMembersSite(12);
			site.state.lifetime = 8;
			expect(codes(await crawl(site, { concurrency }))).toEqual(Array(13).fill(null));
			expect(site.state.posts).toHaveLength(2);
			site.state.lifetime = 3;
			const pages = await crawl(site, { concurrency });
			expect(codes(pages).filter((code) => code === 'login_required')).toHaveLength(7);
			expect(pages.find((item) => !item.success).error_message).toContain(
				'its session keeps ending',
			);
			expect(site.state.posts).toHaveLength(4);
		},
	);

	test('a page that is closed to the user leaves the renewal for the end of the session', async () => {
		const site = await startMembersSite(6);
		site.state.lifetime = 4;
		site.routes['/notes/0'] = 403;
		expect(codes(await crawl(site, { concurrency: 1 }))).toEqual([
			null,
			'forbidden',
			...Array(5).fill(null),
		]);
	});

	test.each([
		['shows the form again', page('Sign in', loginForm())],
		['answers 401', 401],
		['redirects to the form', seeOther('/login?error=1')],
		['only says so', page('Sorry', '<p>That did not work.</p>')],
		['redirects to a notice', seeOther('/notice', { 'set-cookie': 'flash=wrong' })],
	])('a wrong password is tried once and named, where the site %s', async (_, reply) => {
		const site = await startMembersSite();
		site.routes['/session'] = reply;
		site.routes['/notice'] = page('Sorry', '<a href="/login">Try again</a>');
		const items = await read(site, site.paths);
		expect(codes(items)).toEqual(Array(3).fill('login_required'));
		for (const item of items) expect(item.error_message).toContain('Check Username and Password');
		expect(site.timesAsked('/session')).toBe(1);
		expect(JSON.stringify(items)).not.toContain('word=1');
		expect((await checkLogin(site.login)).ok).toBe(false);
	});

	test('after a rejected login no page is requested', async () => {
		const site = await startMembersSite();
		await crawl(site, { login: { ...site.login, password: 'wrong' } });
		expect(site.pageRequests().map(({ path }) => path)).toEqual(['/login', '/session']);
	});

	test.each([
		[404, 'login_required', 'Check Login Page'],
		[500, 'http_error', 'Try again later'],
		[page('Hello'), 'login_required', 'needs a browser'],
	])('a login page that is not there is no fault of the page', async (reply, code, advice) => {
		const site = await startMembersSite();
		site.routes['/login'] = reply;
		const [item] = await read(site, undefined, { maxRetries: 0, render: 'never' });
		expect(item).toMatchObject({
			error_code: code,
			error_message: expect.stringContaining(advice),
		});
	});

	test.each([404, seeOther('/welcome')])(
		'the page after the login may be broken: %j',
		async (reply) => {
			const site = await startMembersSite();
			site.routes['/welcome'] = reply;
			expect(codes(await read(site))).toEqual([null]);
			expect(await checkLogin(site.login)).toEqual({ ok: true, message: 'The login works.' });
		},
	);

	test('a form is posted in its page’s encoding, or in parts', async () => {
		const site = await startMembersSite();
		const bodies = [];
		site.routes['/session'] = async (request) => (bodies.push(await text(request)), 401);
		site.routes['/login'].headers['content-type'] = 'text/html; charset=windows-1252';
		await read(site);
		site.routes['/login'] = page(
			'Sign in',
			loginForm().replace('<form', '<form enctype="multipart/form-data"'),
		);
		await read(site);
		expect(bodies[0]).toBe('token=t0k&user=ann&pass=p%E4+ss%26word%3D1&go=1');
		expect(bodies[1]).toContain(`name="pass"\r\n\r\n${PASSWORD}\r\n`);
	});

	test('a second factor is named', async () => {
		const site = await startMembersSite();
		site.routes['/welcome'] = page('Code', '<form><input autocomplete="one-time-code"></form>');
		expect((await read(site))[0].error_message).toContain('second factor');
	});

	test('a session cookie that the site renews on each page is renewed for all', async () => {
		const site = await startMembersSite(5);
		site.state.lifetime = 1;
		for (const path of ['/', ...site.paths]) {
			const serve = site.routes[path];
			site.routes[path] = (request) => {
				const body = serve(request);
				return typeof body === 'string' ? { body, headers: site.begin() } : body;
			};
		}
		expect(codes(await crawl(site, { concurrency: 1 }))).toEqual(Array(6).fill(null));
		expect(site.state.posts).toHaveLength(1);
	});

	test.each([
		[{ password: '' }, 'Password: is empty'],
		[{ url: 'nowhere' }, 'Login Page: must be'],
		[{ passwordSelector: '##' }, 'Password Field:'],
	])('%j is refused before any request', async (mistake, message) => {
		const site = await startMembersSite();
		await expect(read(site, undefined, { login: { ...site.login, ...mistake } })).rejects.toThrow(
			message,
		);
		expect(site.requests).toEqual([]);
	});
});

describe('the password goes to no other site', () => {
	const script = (target) =>
		shell(`show('<input name="user"><input type="password" id="p"><button id="b">Go</button>');
		b.onclick = () => fetch('${target}', { method: 'POST', mode: 'no-cors', body: btoa(escape(p.value)) });`);

	test.each([
		['as the form’s action', (other) => ({ '/login': page('Sign in', loginForm(other)) })],
		[
			'by a redirect of the post',
			(other) => ({ '/session': { status: 307, headers: { location: other } } }),
		],
		['by a redirect of the login page', (other) => ({ '/login': seeOther(other) })],
		['by a script', (other) => ({ '/login': script(other) })],
	])('%s', async (_, routes) => {
		const site = await startMembersSite();
		const methods = [];
		const other = await startSite({
			'*': (request) => (methods.push(request.method), page('Sign in', loginForm())),
		});
		Object.assign(site.routes, routes(other.url('/take')));
		const [item] = await read(site);
		expect(item.error_message).toContain(`It leads to ${other.origin}`);
		expect(methods).not.toContain('POST');
	});

	test('nor from https to http', async () => {
		const tls = makeCertificate();
		const site = await startMembersSite(1, { tls });
		const env = { NODE_EXTRA_CA_CERTS: tls.path };
		const readNote = async () =>
			(await readInProcess([site.url('/notes/0')], { login: site.login }, env)).items[0];
		expect((await readNote()).success).toBe(true);
		site.routes['/login'] = page(
			'Sign in',
			loginForm(site.url('/session').replace('https', 'http')),
		);
		expect((await readNote()).error_message).toContain('without encryption');
	});
});

describe('in the browser', () => {
	test('the session of a posted form serves a rendered page and its requests', async () => {
		const site = await startMembersSite();
		site.routes['/app'] = shell(`show('<h1>App</h1>' + await get('/data'))`);
		site.routes['/data'] = site.forMembers('The secret is 42.');
		const [item] = await read(site, ['/app']);
		expect(item).toMatchObject({
			fetched_with: 'browser',
			fit_markdown: expect.stringContaining('42'),
		});
	});

	test('a form made by a script serves plain pages, and a wrong password is tried once', async () => {
		const site = await startMembersSite();
		site.routes['/login'].body = shell(`show(${JSON.stringify(loginForm())})`);
		const items = await read(site, site.paths);
		expect(items).toMatchObject(Array(3).fill({ success: true, fetched_with: 'http' }));
		const [item] = await read(site, site.paths, { login: { ...site.login, password: 'wrong' } });
		expect(item.error_message).toContain('rejected the user name or the password');
		expect(site.state.posts).toHaveLength(2);
	});

	test.each(['auto', 'never'])(
		'a form in two steps, with the browser set to %s',
		async (render) => {
			const site = await startMembersSite();
			site.routes['/login'].body = page(
				'Sign in',
				'<form method="post" action="/second"><input name="user"><button>Next</button></form>',
			);
			site.routes['/second'] = async (request) => {
				const user = new URLSearchParams(await text(request)).get('user');
				return page(
					'Password',
					loginForm().replace('name="user"', `type="hidden" name="user" value="${user}"`),
				);
			};
			expect((await read(site, undefined, { render }))[0].title).toBe('Note 0');
		},
	);

	test('an app that keeps its token in storage', async () => {
		const site = await startMembersSite();
		site.routes['/login'] =
			shell(`show('<input id="u"><input type="password" id="p"><button>Show</button><button id="b">Enter</button>');
			b.onclick = async () => {
				localStorage.token = await get('/token', { method: 'POST', body: JSON.stringify([u.value, p.value]) });
				show('<h1>Hello</h1><p>You are in.</p>');
			};`);
		site.routes['/token'] = async (request) =>
			(await json(request)).join() === `ann,${PASSWORD}` ? 'abc' : '';
		site.routes['/data'] = (request) =>
			request.headers.authorization === 'abc' ? 'The secret is 42.' : 401;
		site.routes['/app'] = shell(
			`show('<h1>App</h1>' + await get('/data', { headers: { authorization: localStorage.token } }))`,
		);
		const items = await read(site, ['/app?1', '/app?2'], { concurrency: 1 });
		for (const item of items) expect(item.fit_markdown).toContain('42');
		expect(site.timesAsked('/token')).toBe(1);
		expect((await read(site, ['/app'], { login: undefined }))[0].fit_markdown).not.toContain('42');
	});
});

describe('a login that does not reach the page is named', () => {
	test.each([
		['a login form', seeOther('/login')],
		['401', 401],
	])('a header that a redirect dropped, before %s', async (_, reply) => {
		const www = await startSite({ '/plan': reply, '/login': page('Sign in', loginForm()) });
		const bare = await startSite({
			'/plan': { status: 301, headers: { location: www.url('/plan') } },
		});
		const [item] = await readPages([bare.url('/plan')], {
			...LOCAL,
			headers: 'Authorization: Bearer x',
		});
		expect(item.error_message).toContain(
			`dropped the login: it goes only to ${bare.origin}, and the page is at ${www.origin}`,
		);
	});

	test('a cookie for another host', async () => {
		const site = await startMembersSite();
		const url = site.url('/notes/0').replace('127.0.0.1', 'localhost');
		const [item] = await readPages([url], { ...LOCAL, login: site.login });
		expect(item.error_message).toContain('set no cookie for http://localhost');
		expect(site.state.posts).toHaveLength(1);
	});
});
