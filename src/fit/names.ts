import type { Element } from 'domhandler';
import { CONSENT, LANDMARKS, NAME_WORDS } from '../page/boilerplate-names';
import { byTraits, traitsOf } from '../page/display/traits';
import { finish, HASH_START, hashWord, mix } from './hash';

const landmark = (tag: keyof typeof LANDMARKS): string =>
	`<${tag} ${LANDMARKS[tag].replace(/\w+/g, '$&role')}`;

/** What an element's tag (`<nav`) and the words of its class, id and role say about it. */
const MEANINGS = {
	main: '<main mainrole',
	article: '<article',
	navTag: landmark('nav'),
	headerTag: landmark('header'),
	footerTag: landmark('footer'),
	asideTag: landmark('aside'),
	form: '<form <fieldset',
	list: '<ul <ol <dl',
	table: '<table',
	quote: '<blockquote',
	caption: '<figure <figcaption caption credit credits bildunterschrift',
	prose: '<p',
	control:
		'<button <label <select <input <textarea buttonrole btn button vjs jwplayer plyr mejs playback controls',
	menu: NAME_WORDS.menu,
	footer: `${NAME_WORDS.footer} printfooter`,
	sidebar: NAME_WORDS.sidebar,
	toc: 'toc',
	comment: NAME_WORDS.comment,
	share: 'share sharing social sharedaddy addthis shariff follow',
	related: NAME_WORDS.related,
	advert:
		'ad ads advert advertisement sponsor sponsored promo newsletter subscribe signup cta werbung anzeige',
	consent: NAME_WORDS.consent,
	modal: `${landmark('dialog')} ${NAME_WORDS.modal}`,
	byline: '<time <address author byline meta date dateline timestamp bio tags published posted',
	content: 'content entry article story prose richtext markdown rte wysiwyg',
	post: 'post message thread topic forum reply answer bbp postbody cooked',
	product: 'product products price pricing plan sku',
	faq: '<details faq faqs accordion tabpanelrole',
	card: 'card teaser tile excerpt',
	note: 'noterole admonition callout warning caution footnote footnotes note',
	hidden: 'hidden hide sr visuallyhidden offscreen',
} as const;

/** What names say of the facts in an element. The rules read these, and the model does not. */
const TOPICS = {
	price: 'price prix preis precio prezzo cena prijs',
	offer:
		'<select <fieldset radiogrouprole stock availability variant variants variation variations swatch swatches',
	ingredients: 'ingredient ingredients ingredienten ingredienser ingredientes ingredienti zutaten',
	term: '<dt',
	terms: 'promo terms conditions disclaimer fineprint smallprint',
	notice: 'alertrole alert admonition warning caution deprecated',
	thread: 'forum thread question discussion message comment',
	author: 'author username',
	label: '<label <textarea',
	reply: 'respond commentform',
	toggle: '<summary',
	panel: 'tabpanelrole pane tabcontent',
} as const;

function bitsOf<Name extends string>(
	lists: Record<Name, string>,
): [Record<Name, number>, Map<number, number>] {
	const entries = Object.entries<string>(lists);
	const bits = Object.fromEntries(entries.map(([name], bit) => [name, 1 << bit]));
	const words = entries.flatMap(([name, list]) =>
		list.split(' ').map((word) => [hashWord(word) >> 2, bits[name]] as const),
	);
	return [bits as Record<Name, number>, new Map(words)];
}

/** One bit for each meaning and each topic. */
const [Mark, marksByWord] = bitsOf(MEANINGS);
const [Topic, topicsByWord] = bitsOf(TOPICS);
export { Mark, Topic };
export const INSIDE = Mark.main | Mark.article;
export const MARK_COUNT = Object.keys(MEANINGS).length;

/** Utility classes run to thousands of characters, and say nothing past the first few. */
const LONGEST_NAME = 160;
/** These classes carry a post's subjects, or tell what else is on the page. */
const ABOUT_OTHER_THINGS = /(?:^|\s)(?:tag|category|has|with|no)-\S+/g;

function addWord(names: Names, hash: number): void {
	names.words.push(finish(hash));
	names.marks |= marksByWord.get(hash >> 2) ?? 0;
	names.topics |= topicsByWord.get(hash >> 2) ?? 0;
}

/** Splits `mainNav site-footer_2` into its words, and adds them. */
function readWords(name: string, names: Names): void {
	const length = Math.min(name.length, LONGEST_NAME);
	const before = names.marks;
	let hash = HASH_START;
	let letters = 0;
	let afterLower = false;
	for (let at = 0; at <= length; at++) {
		const code = at < length ? name.charCodeAt(at) : 32;
		const lower = code >= 97 && code <= 122;
		const upper = code >= 65 && code <= 90;
		if (!lower && (!upper || afterLower)) {
			if (letters > 1) addWord(names, hash);
			hash = HASH_START;
			letters = 0;
		}
		if (lower || upper) {
			hash = mix(hash, code | 32);
			letters++;
		}
		afterLower = lower;
	}
	if (names.marks & ~before & Mark.consent && !CONSENT.name.test(name))
		names.marks &= ~Mark.consent;
}

export interface Names {
	/** The hashes of its tag and of the words of its names. */
	words: number[];
	marks: number;
	topics: number;
	/** Equal for elements that a template made alike. */
	style: number;
}

/** The classes of these describe the page's state, such as `cookies-not-set`. */
const isRoot = (tag: string): boolean => tag === 'body' || tag === 'html';

const namesInTraits = byTraits(({ name: tag, classes }) => {
	const names: Names = { words: [], marks: 0, topics: 0, style: 0 };
	addWord(names, hashWord(`<${tag}`));
	if (classes !== '' && !isRoot(tag))
		readWords(classes.slice(0, 4 * LONGEST_NAME).replace(ABOUT_OTHER_THINGS, ''), names);
	names.style = mix(names.words[0], names.words.length > 1 ? names.words[1] : 0);
	return names;
});

export function readNames(element: Element, opensWithHeading: boolean): Names {
	const { name: tag, attribs } = element;
	const names = namesInTraits(element);
	if (isRoot(tag)) return names;
	const { classes, role, ariaHidden } = traitsOf(element);
	// Documentation makes ids from headings, and a section on cookies is no banner.
	const isAnchor =
		tag === 'dt' ||
		(opensWithHeading &&
			(tag.length <= 2 ||
				tag === 'span' ||
				classes === 'section' ||
				(tag === 'section' && !classes)));
	const { id, itemprop, 'data-testid': testId, 'aria-expanded': expanded } = attribs;
	let all = names;
	if (role !== '' || ariaHidden || (id ?? itemprop ?? testId ?? expanded) !== undefined) {
		all = {
			words: names.words.slice(),
			marks: names.marks,
			topics: names.topics,
			style: names.style,
		};
		if (id !== undefined && !isAnchor) readWords(id, all);
		if (role !== '') readWords(`${role}role`, all);
		if (itemprop !== undefined) readWords(itemprop, all);
		if (testId !== undefined) readWords(testId, all);
		if (expanded !== undefined) all.topics |= Topic.toggle;
		if (ariaHidden) all.marks |= Mark.hidden;
	}
	// Without a heading, these bare names mean a banner too.
	const bare = opensWithHeading ? '' : classes || id;
	return bare === 'cookies' || bare === 'gdpr' ? { ...all, marks: all.marks | Mark.consent } : all;
}
