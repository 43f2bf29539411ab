import { unescape } from 'node:querystring';

// A GET should change nothing (RFC 9110, 9.2.1), but many sites act on one. Manuals have pages that
// are named for the same verbs, so a verb alone is not enough.

const LOG_OUT =
	'(?:user[-_ ]?)?(?:log|sign)[-_ ]?(?:out|off)|end[-_ ]?session|abmelden|ausloggen|(?:se )?d[eé]connecter|d[eé]connexion|cerrar[-_ ]?sesi[oó]n|terminar[-_ ]?sess[aã]o|disconnetti|uitloggen|afmelden|wyloguj(?: si[eę])?|logga[-_ ]?ut|logg?[-_ ]?u[dt]|odhl[aá]sit(?: se)?|выйти|выход|ログアウト|退出登录|登出|로그아웃';
const SHOP_OR_LIST =
	'unsubscribe|(?:add|remove)[-_ ]?(?:to|from)[-_ ]?(?:cart|basket|bag|wishlist|compare)|(?:empty|clear)[-_ ]?(?:cart|basket)|in den warenkorb|ajouter au panier|añadir al carrito|abbestellen|se désabonner';
const CHANGE =
	'del|delete|destroy|remove|trash|purge|rollback|revert|cancel|revoke|approve|reject|(?:de)?activate|(?:un)?(?:watch|follow|like)|subscribe|(?:up|down)vote|mark[-_]?(?:as[-_]?)?read|markpatrolled|l[oö]e?schen|supprimer|eliminar|borrar|удалить|削除|删除';

const whole = (words: string): RegExp => new RegExp(`^(?:${words})$`, 'i');
const IS_PLAIN_ACTION = whole(`${LOG_OUT}|${SHOP_OR_LIST}`);
const IS_CHANGE = whole(CHANGE);
/** `delete`, `delete_post` and `deleteItem`, but not `deleted`. */
const STARTS_WITH_CHANGE = new RegExp(`^(?:${CHANGE})(?:$|[-_A-Z])`);

const COMMAND_PARAMETER = /^(?:_?(?:action|method)|act|a|do|cmd|op|task|mode|route|title|step)$/i;
const ONE_TIME_TOKEN = /nonce|csrf|xsrf|^sesskey$|^form_key$|^authenticity_token$/i;
const MANUAL =
	/^(?:docs?|documentation|manual|reference|ref|guides?|help|support|kb|faq|blog|tutorials?|learn|articles?|topics?|tags?)$|\.(?:html?|mdx?|pdf|txt)$/i;
const PERSONAL = /^(?:my[-_]?)?(?:account|users?|profile|me|admin|settings|cart|basket)$/i;
const ID = /^(?!v\d)(?:\d+|(?=.*\d)[\w=-]{8,})$/i;
const SCRIPT_ENDING = /\.(?:php\d?|aspx?|ashx|jsp|do|action|cfm|cgi|pl)$/i;

/** Whether a request for this address may log out, delete, unsubscribe or fill a cart. */
export function isActionLink(url: URL, text = '', hasLogin = false): boolean {
	for (const [name, value] of url.search ? url.searchParams : []) {
		if (ONE_TIME_TOKEN.test(name) || IS_PLAIN_ACTION.test(name) || IS_CHANGE.test(name))
			return true;
		if (!COMMAND_PARAMETER.test(name)) continue;
		// As in `task=user.logout` and `title=Special:UserLogout`. A plain title names a page.
		const parts = value.split(/[./:]/);
		const verb = name === 'title' && parts.length === 1 ? '' : parts.at(-1)!;
		if (IS_PLAIN_ACTION.test(verb) || STARTS_WITH_CHANGE.test(verb)) return true;
	}
	const segments = unescape(url.pathname).split('/').filter(Boolean);
	const isNamed = (word: string): boolean => IS_PLAIN_ACTION.test(word.replace(/^\w+:/, ''));
	if (segments.some((segment) => MANUAL.test(segment))) {
		// A private manual has its own logout, and its users call it so.
		return hasLogin && IS_PLAIN_ACTION.test(text) && !segments.some((it) => /^(api|ref)/i.test(it));
	}
	const label = text.replace(/^\P{L}+|\s*\(.*\)$|\P{L}+$/gu, '');
	if (IS_PLAIN_ACTION.test(label)) return true;
	const words = segments.map((segment) => segment.replace(SCRIPT_ENDING, ''));
	const hasObject = (place: number): boolean =>
		/(^|[?&_])id=/i.test(url.search) ||
		[words[place - 1], words[place + 1]].some((it) => it && (ID.test(it) || PERSONAL.test(it)));
	// `/watch/7` shows a film. Only a member has a watch list, and `/issues/7/watch` adds to it.
	const isFilm = (word: string, place: number): boolean =>
		/^watch$/i.test(word) && !(hasLogin && ID.test(words[place - 1] ?? ''));
	const acts = (word: string, place: number): boolean =>
		isNamed(word) ||
		(IS_CHANGE.test(word) && hasObject(place) && !isFilm(word, place)) ||
		(/^(?:add|update|change|clear)$/i.test(word) && /^(?:cart|basket)$/i.test(words[place - 1]));
	return words.some(acts) || (hasLogin && /^\P{Ll}/u.test(text) && IS_CHANGE.test(text));
}
