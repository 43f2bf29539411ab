import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { page, startSite } from './site';

export const PASSWORD = 'pä ss&word=1';

export const loginForm = (action = '/session', token = 't0k') =>
	`<form method="post" action="${action}"><input type="hidden" name="token" value="${token}">
	<input name="user"><input type="password" name="pass"><button name="go" value="1">Sign in</button></form>`;

export const seeOther = (location, headers = {}) => ({
	status: 303,
	headers: { location, ...headers },
});

/**
 * A site whose pages need the session that posting its form at /login begins. `/` links to `count`
 * pages. A session ends after `state.lifetime` pages, or when the test clears `state.sessions`.
 */
export async function startMembersSite(count = 3, settings = {}) {
	const state = { posts: [], sessions: new Map(), lifetime: Infinity };
	const idOf = (request) => /sid=([\w-]+)/.exec(request.headers.cookie ?? '')?.[1];
	const forMembers = (reply) => (request) => {
		const left = state.sessions.get(idOf(request)) ?? 0;
		if (left <= 0) return seeOther(`/login?next=${request.url}`);
		state.sessions.set(idOf(request), left - 1);
		return typeof reply === 'function' ? reply(request) : reply;
	};
	const begin = () => {
		const id = randomUUID();
		state.sessions.set(id, state.lifetime);
		return { 'set-cookie': `sid=${id}; Path=/; HttpOnly` };
	};
	const paths = Array.from({ length: count }, (_, index) => `/notes/${index}`);
	const links = paths.map((path) => `<a href="${path}">${path}</a>`).join(' ');
	const site = await startSite(
		{
			'/robots.txt': {
				headers: { 'content-type': 'text/plain' },
				body: 'User-agent: *\nDisallow: /login',
			},
			'/login': { headers: { 'set-cookie': 'form=t0k' }, body: page('Sign in', loginForm()) },
			'/session': async (request) => {
				const fields = Object.fromEntries(new URLSearchParams(await text(request)));
				state.posts.push(fields);
				const isRight = fields.user === 'ann' && fields.pass === PASSWORD && fields.token === 't0k';
				return isRight && request.headers.cookie.includes('form=t0k')
					? seeOther('/welcome', begin())
					: page('Sign in', `<p>Wrong password.</p>${loginForm()}`);
			},
			'/welcome': page('Welcome'),
			'/': forMembers(page('Members', `<p>The notes of the club.</p>${links}`)),
			...Object.fromEntries(paths.map((path) => [path, forMembers(page(`Note ${path.slice(7)}`))])),
		},
		settings,
	);
	const login = { url: site.url('/login'), username: 'ann', password: PASSWORD };
	return { ...site, state, login, paths, forMembers, begin };
}
