import { isLoginUrl, returnsTo } from '../../fetch/login/login-url';
import type { Failure, Moved } from '../../fetch/outcome';
import type { WallSigns } from './signs';
import { addressWords, isElsewhere, MAX_PROSE, SPEAKS_OF_LOGIN, wordsOf } from './words';

/** A greeting, a hint at a forgotten password and a line about cookies. */
const BESIDE_FORM = 300;
/** One or two sentences. */
const NOTICE = 160;
/** Less than a sentence. */
const PHRASE = 40;
const FEW_LINKS = 4;
/** More make a list of articles, which needs no running text to be a page. */
const LINKS_BESIDE_FORM = 15;

/** Pages whose own content is a password form. */
const ACCOUNT_PAGE =
	/(?:^| )(?:register|registration|sign ?up|join|account|password|passwords|passwort|registrieren|inscription|registro)(?: (?:generator|checker|strength|reset|php|html?|aspx?))*$/;

/** Whether a login stands in place of the page that was asked for. */
export function isLoginWall(signs: WallSigns, asked: URL, reached: URL): boolean {
	const { prose, ownProse, passwordForm, links, media, loginLink } = signs;
	if (prose >= MAX_PROSE || isLoginUrl(asked)) return false;
	const wasSent = isElsewhere(asked, reached);
	if (wasSent) {
		const [isNamed, returns] = [isLoginUrl(reached), returnsTo(reached, asked)];
		if (passwordForm && (isNamed || returns)) return true;
		// A login in two steps, or through another site, shows no password field at first.
		if (isNamed && prose < BESIDE_FORM && (returns || signs.asks || prose < PHRASE)) return true;
	}
	const heading = wordsOf(signs.heading).filter((word) => word.length > 2);
	const isAboutLogin =
		SPEAKS_OF_LOGIN.test(signs.heading) ||
		wordsOf(signs.submitLabel).some((word) => heading.includes(word));
	// Under the heading that its address promises, even a short text is the page.
	const isOwn = !isAboutLogin && addressWords(reached).some((word) => heading.includes(word));
	if (passwordForm === 'main') {
		const most = isAboutLogin ? 2 * BESIDE_FORM : isOwn ? PHRASE / 2 : NOTICE;
		const isAlone = ownProse < most && links <= LINKS_BESIDE_FORM && media <= FEW_LINKS;
		return isAlone && (wasSent || !isFormsOwnAddress(asked, signs));
	}
	if (!loginLink || prose >= BESIDE_FORM || links > FEW_LINKS || media > 1) return false;
	if (ownProse >= (isAboutLogin ? NOTICE : isOwn ? 1 : PHRASE)) return false;
	if (loginLink === 'alone') return isAboutLogin && ownProse < PHRASE;
	// A home page may well be a greeting and a link to the login.
	const isHome = addressWords(asked).length === 0;
	return !isHome || loginLink === 'returning' || isAboutLogin || signs.noindex;
}

/** In any language, a login page's address tends to say what its button says. */
function isFormsOwnAddress(url: URL, { submitLabel }: WallSigns): boolean {
	const words = addressWords(new URL(url.pathname, url));
	const label = wordsOf(submitLabel).filter((word) => word.length > 3);
	return ACCOUNT_PAGE.test(words.join(' ')) || label.some((word) => words.slice(-2).includes(word));
}

/**
 * The same for a redirect whose target was not read, because a crawl keeps to its scope or
 * robots.txt closes the login page. Only its address can tell then.
 */
export function leadsToLogin(outcome: Moved | Failure, asked: URL, reached: URL): boolean {
	if (isLoginUrl(asked) || !isElsewhere(asked, reached)) return false;
	if (outcome.kind === 'failure') {
		const isClosed = outcome.code === 'robots_disallowed' || outcome.code === 'too_many_redirects';
		if (!isClosed && outcome.code !== 'forbidden') return false;
	}
	const hasMoved = outcome.status === 301 || outcome.status === 308;
	return returnsTo(reached, asked) || (isLoginUrl(reached) && !hasMoved);
}
