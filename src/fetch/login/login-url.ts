import { unescape } from 'node:querystring';

const LOGIN_WORDS = String.raw`(?:(?:user|member|customer|service|wp|do|sso|account|admin|staff|client)s?[-_]?)?(?:log[-_]?[io]n|sign[-_]?[io]n)|sso|auth|authenticate|authorize|sessions?/new|anmeld(?:en|ung)|einloggen|connexion|se-connecter|identification|iniciar[-_]?sesi[oó]n|acceso|acceder|ingresar|entrar|accedi|accesso|inloggen|aanmelden|logg?a?-?inn?d?|kirjaudu|logowanie|zaloguj|p[rř]ihl[aá][sš]en[ií]e?|bejelentkez[eé]s|autentificare|giri[sş]|masuk|dang-nhap|vhod|вход|вхід|ログイン|登录|登入|로그인`;

/** The last part of a path, whole: `/how-to-login` is an article. Wikis put a colon before it. */
const LOGIN_PATH = new RegExp(
	String.raw`[/:=](?:${LOGIN_WORDS})(?:[-_]?(?:form|page))?(?:/index)?(?:\.\w{1,6})?/?$`,
	'iu',
);
const ROUTE_PARAMETER = /^(?:title|action|do|mode|page|p|q|r|route|view|controller|act)$/i;
const RETURN_PARAMETER =
	/^_?(?:next|return|redir|continue|dest|goto|back|came_?from|callback|service|rd$|os_dest)/i;

/** Whether an address names a login page, in its path, its query or an app's route after the #. */
export function isLoginUrl(url: URL): boolean {
	const routes = [...url.searchParams].filter(([name]) => ROUTE_PARAMETER.test(name));
	const paths = [url.pathname.split(';')[0], url.hash.split('?')[0]].map((path) => unescape(path));
	return [...paths, ...routes.map(([, value]) => `=${value}`)].some((name) =>
		LOGIN_PATH.test(name.slice(-100)),
	);
}

/** Whether an address promises to send its visitor back to a page, as `?next=/plan` does. */
export function returnsTo(url: URL, page: URL): boolean {
	const plain = (text: string): string => unescape(text).replace(/[_+]/g, ' ').replace(/\/$/, '');
	const address = plain(page.pathname + page.search);
	return [...url.searchParams].some(([name, value]) => {
		if (!value || !RETURN_PARAMETER.test(name)) return false;
		const path = plain(value.replace(/^https?:\/\/[^/]+/, ''));
		// A wiki names the page by its title alone.
		return path ? address.includes(path) : address === '';
	});
}

/** Without the query, which may hold a token. */
export function shownUrl({ origin, pathname }: URL): string {
	return origin + pathname.slice(0, 200);
}
