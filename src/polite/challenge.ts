import { Parser } from 'htmlparser2';
import { headerOf, type ReplyHeaders } from '../net/headers';

/** Challenge pages are small, so larger pages are not searched. */
export const MAX_CHALLENGE_BYTES = 256 * 1024;

/** Markup that only a challenge has. Ordinary pages load these vendors' other scripts too. */
const MACHINERY =
	/_cf_chl_opt|cf-browser-verification|\/orchestrate\/(?:chl_page|jsch|managed|captcha)|captcha-delivery\.com|["']px-captcha["']|<iframe[^>]{0,200}_Incapsula_Resource|gokuProps|anubis_challenge|sec-if-cpt-container|\/errors\/validateCaptcha|\.well-known\/(?:sgcaptcha|ddos-guard\/js-challenge)|sucuri_cloudproxy_js|\/_fs-ch-/;

const WORDING =
	/just a moment|attention required! \| cloudflare|pardon our interruption|checking (?:your browser|if the site connection is secure)|verify(?:ing)? (?:that )?you(?: are|'re|’re) (?:a )?human|(?:are you|you are not|you're not) a (?:robot|bot)|human verification|bot verification|security checkpoint|unusual traffic from your/i;

const WIDGET = /g-recaptcha|h-captcha|cf-turnstile|challenge-form|captcha-form/;

/** A challenge says a few sentences. A page about challenges says more, or says it as text. */
const MAX_TEXT_WITH_MACHINERY = 1200;
const MAX_TEXT_WITH_WORDING = 400;

/** Whether a response is a bot check in place of the page, whatever its status. */
export function isChallenge(headers: ReplyHeaders, html: Buffer | null): boolean {
	const verdicts = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated'];
	if (verdicts.some((name) => /challenge|captcha/.test(headerOf(headers, name) ?? ''))) return true;
	if (!html || html.length > MAX_CHALLENGE_BYTES) return false;
	const source = html.toString('latin1');
	const hasMachinery = MACHINERY.test(source);
	if (!hasMachinery && !WORDING.test(source)) return false;
	const { title, text } = visibleText(html.toString());
	if (hasMachinery && !MACHINERY.test(text)) return text.length <= MAX_TEXT_WITH_MACHINERY;
	if (text.length > MAX_TEXT_WITH_WORDING) return false;
	const titleIsAllWording = title.replace(WORDING, '').replace(/\W/g, '').length <= 10;
	return (WORDING.test(title) && titleIsAllWording) || (WORDING.test(text) && WIDGET.test(source));
}

function visibleText(html: string): { title: string; text: string } {
	let inside = '';
	let [title, text] = ['', ''];
	new Parser({
		onopentagname: (name) => (inside = name),
		onclosetag: () => (inside = ''),
		ontext: (piece) => {
			if (inside === 'title') title += piece;
			else if (inside !== 'script' && inside !== 'style') text += piece;
		},
	}).end(html);
	return { title, text: text.replace(/\s+/g, ' ') };
}
