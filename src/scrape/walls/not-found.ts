import { randomBytes } from 'node:crypto';
import type { WallSigns } from './signs';
import { addressWords, isElsewhere, wordsOf } from './words';

/** An apology and some advice. */
const SHORT = 500;
const VERY_SHORT = 200;
const FEW_LINKS = 6;
/** What two notices must share. The rest may be suggestions or a request's number. */
const ALIKE = 0.7;

const NOT_FOUND = String.raw`(?<!\d)404(?!\d)|(?:not|n[o’']t) (?:be |been )?(?:found|find)|(?:not|n[’']t|no longer) exists?|no such page|nothing (?:was )?found|nicht gefunden|existiert nicht|gibt es nicht|introuvable|non trouvée?|n[’']existe p[al]u?s|no (?:se ha |se |fue )?encontr\p{L}+|no existe|não (?:foi )?encontrad[ao]|não existe|non (?:è stata )?trovat[ao]|non esiste|niet gevonden|bestaat niet|hittades inte|inte hittas?|finns inte|ikke (?:fundet|funnet)|fi(?:nde|nne)s ikke|ei löy\p{L}+|ei leitud|nie (?:została )?znalezion\p{L}|nie istnieje|nenalezen\p{L}?|nebyla nalezena|nenašla|nenájden\p{L}|neexistuje|nem található|nu a fost găsită|negăsită|nije pronađena|nerastas?|nav atrasta|bulunamadı|tidak (?:ditemukan|dijumpai)|không tìm thấy|не найден\p{L}?|не существует|не знайден\p{L}|не е намерена|δεν? βρέθηκε|לא נמצא|غير موجود\p{L}?|(?:یافت|پیدا) نشد|नहीं मिला|ไม่พบ|見つかりません\p{L}*|存在しません|找不到|未找到|不存在|찾을 수 없\p{L}*`;
const SAYS_NOT_FOUND = new RegExp(NOT_FOUND, 'iu');
/** What a notice's heading holds beside that: an apology, and the word for a page. */
const FILLER = String.raw`o+ps|sorry|error|erreur|errore?|fehler|fout|ошибка|http|file|page|pagina|página|seite|sid(?:an|en)|sivua|stron[ay]|stránka|sayfa|страница|сторінк[ау]|halaman|trang|product|article|post|item|content|requested|the|this|that|we|was|is|could|can|does|die|wurde|la|ページが?|页面|頁面|페이지를`;
const NOTICE_WORDS = new RegExp(`${NOT_FOUND}|(?<!\\p{L})(?:${FILLER})|\\P{L}`, 'giu');
const APOLOGY =
	/(?<!\p{L})(?:w?h?[ou]+ps|hoppla|hups\p{L}*|sorry|désolée?|lo sentimos|упс|抱歉)(?!\p{L})/iu;

const ENGLISH = /\b(?:the|and|this|that|with|from|you|your|our|about)\b/i;
/** An English notice that avoids the plain words still has one of these. */
const HINT =
	/\b(?:nothing|missing|lost|gone|wrong|broken|dead end|(?:re)?moved|deleted|unavailable|no longer|look(?:ing|ed))\b|(?:not|n[’']t) (?:here|there|available)/i;

const HOME = /^(?:[a-z]{2}(?: [a-z]{2})?)? ?(?:(?:index|default|home|start)(?: \w{3,4})?)?$/;

/**
 * How much a page with status 200 looks like "not found". A `certain` one says nothing else. The
 * others are suspects, to be compared with the site's answer for an address that cannot exist.
 */
export type Suspicion = 'certain' | 'wording' | 'shape' | 'home';

export function suspicionOf(signs: WallSigns, asked: URL): Suspicion | null {
	const { heading, title, text, prose, links } = signs;
	const address = addressWords(asked);
	// An article about missing pages has that in its address.
	if (SAYS_NOT_FOUND.test(address.join(' ')) && SAYS_NOT_FOUND.test(heading)) {
		if (prose >= VERY_SHORT || /^(?:\w+ )?(?:404|not found)/.test(address.slice(-2).join(' ')))
			return null;
	}
	const isNotice = [heading, title.split(/ [|–—·-] /)[0]].some(isOnlyNotice);
	if (isNotice && prose < VERY_SHORT && signs.media < 3) return 'certain';
	if (isHome(asked)) return null;
	if (isNotice || (signs.isMarkedMissing && prose < SHORT)) return 'wording';
	// Some sites show their home page under any address.
	if (prose >= SHORT) return signs.claimsHome && asked.pathname !== '/' ? 'home' : null;
	if (SAYS_NOT_FOUND.test(`${title} ${text}`) || APOLOGY.test(heading)) return 'wording';
	// Pages that ask for a password are alike under any address.
	if (signs.passwordForm === 'main') return null;
	// In any language: a few words under a heading that has nothing to do with the address.
	const isNamed = wordsOf(`${heading} ${title}`).some((word) => address.includes(word));
	if (isNamed || links > FEW_LINKS) return null;
	const echoes = asked.pathname.length > 3 && text.includes(asked.pathname);
	const pointsAway = signs.linksHome && (links === 1 || signs.noindex);
	const mayMeanIt = signs.isFramed && (!ENGLISH.test(text) || HINT.test(text));
	return echoes || pointsAway || mayMeanIt ? 'shape' : null;
}

function isOnlyNotice(heading: string): boolean {
	return SAYS_NOT_FOUND.test(heading) && heading.replace(NOTICE_WORDS, '').length <= 2;
}

function isHome(url: URL): boolean {
	return HOME.test(addressWords(url).join(' '));
}

/** Whether a page's address led to the home page, which is where many sites send what they lack. */
export function wasSentHome(asked: URL, reached: URL): boolean {
	return isHome(reached) && !isHome(asked) && isElsewhere(asked, reached);
}

/**
 * An address that cannot exist. It is in the folder of the user's own URL, so that it does not
 * matter which page of a crawl is suspect first.
 */
export function probeUrl(suspect: URL, start = suspect): URL {
	const base = start.origin === suspect.origin ? start : suspect;
	const up = base.pathname === suspect.pathname && base.pathname.endsWith('/') ? '../' : '';
	return new URL(`${up}crawl4ai${randomBytes(8).toString('hex')}`, base);
}

/** A page, as it came for an address. */
export interface Answered {
	asked: URL;
	reached: URL;
	signs: WallSigns;
}

/** Whether two pages say the same, but for the addresses that they repeat. */
export function isSameNotice(page: Answered, probe: Answered, suspicion: Suspicion): boolean {
	const echoed = new Set([page, probe].flatMap(({ asked }) => addressWords(asked)));
	const overlap = (part: 'heading' | 'text'): number => {
		const [ours, theirs] = [page, probe].map(
			({ signs }) => new Set(wordsOf(signs[part]).filter((word) => !echoed.has(word))),
		);
		const shared = [...ours].filter((word) => theirs.has(word)).length;
		return shared / Math.max(ours.size, theirs.size, 1);
	};
	const hasSameHeading = page.signs.heading === probe.signs.heading || overlap('heading') === 1;
	if (!hasSameHeading) return false;
	// A folder's own page may stand in for all that it lacks.
	const isFolder = !isElsewhere(page.asked, new URL('.', probe.asked));
	if (suspicion !== 'wording') return !isFolder && overlap('text') === 1;
	return isOnlyNotice(page.signs.heading) || overlap('text') >= ALIKE;
}
