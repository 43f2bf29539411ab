import { decodeHTML } from 'entities/decode';
import { headerOf, type ReplyHeaders } from '../net/headers';

/** Challenge pages are small, so larger pages are not searched. */
export const MAX_CHALLENGE_BYTES = 256 * 1024;

/** Markup that only a challenge has. Ordinary pages load these vendors' other scripts too. */
const MACHINERY =
	/_cf_chl_opt|cf-browser-verification|\/orchestrate\/(?:chl_page|jsch|managed|captcha)|captcha-delivery\.com\/(?:captcha|interstitial|[ci]\.js)|["']px-captcha["']|<iframe[^>]{0,200}_Incapsula_Resource|gokuProps|anubis_challenge|sec-if-cpt-container|\/errors\/validateCaptcha|\.well-known\/(?:sgcaptcha|ddos-guard\/js-challenge)|sucuri_cloudproxy_js|\/ips\.js\?KP_UID/;

/** The whole titles of vendors' own pages. */
const VENDOR_TITLE =
	/^(?:attention required! \| cloudflare|pardon our interruption|ddos-guard|client challenge|vercel security checkpoint|radware (?:bot manager )?captcha(?: page)?|making sure you.re not a bot|access to this page has been denied|robot or human)[.!?]*$/i;

/** Sentences that a page says to its visitor only in place of its content. */
const DEMAND =
	/checking your browser before accessing|enable javascript and cookies to continue|needs to review the security of your connection|hold to confirm you are a human|please wait while your request is being verified|view the page content\. ?your support id is|verify you are human by completing the action below/i;

const WORDING =
	/just a moment|checking (?:your browser|if the site connection is secure)|verify(?:ing)? (?:that )?you(?: are|'re|’re) (?:a )?human|(?:are you|you are not|you're not) a (?:robot|bot)|human verification|bot verification|security checkpoint|unusual traffic from your/i;

const WIDGET = /g-recaptcha|h-captcha|cf-turnstile|challenge-form|captcha-form/;

/** A form that asks for more than the proof is a page of its own, such as a login. */
const OTHER_FIELD = /type=["']?(?:email|password)|<textarea(?![^>]{0,200}captcha)/i;

/** Each branch ends at the end of the input too, so the search is linear on broken markup. */
const NOT_TEXT = /<(script|style|title)\b[^]*?(?:<\/\1\s*>|$)|<!--[^]*?(?:-->|$)|<[a-z/!][^>]*>?/gi;

/** A challenge says a few sentences. A page about challenges says more, or says it as text. */
const MAX_TEXT_WITH_MACHINERY = 1200;
const MAX_TEXT_WITH_WORDING = 400;

/** Whether a response is a bot check in place of the page, whatever its status. */
export function isChallenge(headers: ReplyHeaders, html: Buffer | null): boolean {
	const verdicts = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated'];
	if (verdicts.some((name) => /challenge|captcha/.test(headerOf(headers, name) ?? ''))) return true;
	if (!html || html.length > MAX_CHALLENGE_BYTES) return false;
	const source = html.toString();
	const text = visibleText(source);
	if (text === null) return false;
	const title = decodeHTML(/<title[^<>]*>([^<]*)/i.exec(source)?.[1] ?? '').trim();
	if (VENDOR_TITLE.test(title) || (MACHINERY.test(source) && !MACHINERY.test(text))) return true;
	if (text.length > MAX_TEXT_WITH_WORDING) return false;
	const titleIsAllWording = title.replace(WORDING, '').replace(/\P{L}/gu, '').length <= 10;
	const onlyAsksForProof = WIDGET.test(source) && !WIDGET.test(text) && !OTHER_FIELD.test(source);
	return (
		DEMAND.test(text) ||
		(WORDING.test(title) && titleIsAllWording) ||
		(WORDING.test(text) && onlyAsksForProof)
	);
}

/** Null as soon as there is more than any challenge says. This runs on the thread that fetches. */
function visibleText(html: string): string | null {
	let [text, from] = ['', 0];
	const fitsUpTo = (end: number): boolean => {
		const piece = html.slice(from, end).trim();
		if (piece) text += `${decodeHTML(piece).replace(/\s+/g, ' ')} `;
		return text.length <= MAX_TEXT_WITH_MACHINERY;
	};
	for (const { index, 0: markup } of html.matchAll(NOT_TEXT)) {
		if (!fitsUpTo(index)) return null;
		from = index + markup.length;
	}
	return fitsUpTo(html.length) ? text : null;
}
