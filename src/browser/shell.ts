import { Text, type Document, type Element } from 'domhandler';
import { displayOf, textLength } from '../page/display';
import { bodyOf, eachElement, firstElement, isElement } from '../page/tree';

/** Whether a page's HTML holds its content, or leaves it to a script. */
export type ShellVerdict = 'complete' | 'doubtful' | 'missing';

/** Characters outside the menus. The survey stops here, so an ordinary page costs little. */
const PLENTY = 2500;
/** An introduction may be this long, and the content still be the part that is loading. */
const INTRODUCTION = 800;
const LITTLE = 300;
/** Less than a sentence. */
const NOTHING = 12;
const LONGEST_NOTICE = 200;

const CHROME_TAG = /^(?:nav|footer|aside|dialog|button|select)$/;
const CHROME_ROLE = /^(?:navigation|contentinfo|complementary|dialog|search)$/;
const CHROME_NAME =
	/(?:^|[^a-z])(?:nav(?:bar|igation)?|menu|header|sidebar|breadcrumbs?|drawer|comments|disqus|newsletter)(?![a-z])/i;
const FOOTER_NAME = /(?<!(?:has|with|sticky)-)footer/i;
const BANNER_NAME = /cookie|consent|modal/i;
const UNWEIGHED = /^(?:a|script|style|svg|noscript|template)$/;
/** Scripts fill these too, but not with text. */
const WIDGET_NAME =
	/(?:^|[^a-z])(?:ads?|gpt|fb|top)(?![a-z])|advert|map|chart|captcha|video|player|chat|toast|portal|overlay|popup|tooltip|share|year|clock|error|status/i;
const MOUNT_ID =
	/^(?:_*(?:next|nuxt|gatsby|docusaurus)|(?:(?:react|vue|q|main|my)[-_]?)?(?:root|app|application)(?:[-_]?(?:root|mount|container))?|svelte|ember-app|swagger-ui|redoc(?:-container)?|elm)$/i;
const MOUNT_TAG = /^(?:[a-z]+-(?:root|app)|router-(?:outlet|view)|(?:ng|ui)-view|redoc|rapi-doc)$/;
const MOUNT_ATTRIBUTES = ['ng-view', 'ui-view', 'data-reactroot', 'data-page', 'data-react-class'];
const FETCHING_ATTRIBUTES = ['v-for', 'x-for', 'ng-repeat'];
const CONTAINER = /^(?:div|section|article|ul|ol|table|tbody|pre|p|.+-.+)$/;
const OBJECT = /^(?:input|textarea|video|audio|canvas|iframe|embed)$/;
const CONTENT_ID = /^(?:(?:main|page)[-_]?)?(?:main|content|page|view|results|products)$/i;
const SPINNER =
	/skeleton|spinner|shimmer|(?:^|[^a-z])(?:pre)?load(?:ing|er)(?![a-z])|animate-pulse/i;
const TEMPLATE = /^\{\{.*\}\}$/;

export const LOADING =
	/^\W*(?:(?:loading|fetching|please wait|one moment|redirecting|l[aä]dt?|laden|chargement|cargando|caricamento|carregando|ładowanie|laddar|yükleniyor|загрузка)(?:[\s,][^.…]{0,40}(?:\.{2,}|…)|\W*please wait\W*|\W*)|.{0,30}(?:(?:is|are) loading|(?:wird|werden) geladen|加载中|載入中|読み込み中|로딩 ?중)\W*)$/i;
const ASKS_FOR_SCRIPTS =
	/(?:enable|turn on|activate|requires?|needs?|without|aktivieren|activer|habilit\w+)\b.{0,30}javascript|javascript.{0,30}(?:enabled|disabled|required|aktivier|activ[ée]|habilit)/i;
/** What a page says while it waits for its scripts. The browser looks for the same words. */
export const NOTICE = new RegExp(`${LOADING.source}|${ASKS_FOR_SCRIPTS.source}`, 'i');
const WRITES = /document\.write|\.innerHTML\s*\+?=|insertAdjacentHTML|\.(?:html|append)\(/;
const RUNS = /^(?:|module|.*(?:java|ecma)script|text\/babel)$/i;

/** What stands outside a page's menus. */
class Survey {
	/** Characters of running text: not headings, links or notices. */
	prose = 0;
	text = 0;
	images = 0;
	/** Fields, players and the like: content that is no text. */
	objects = 0;
	/** Parts that only their name made out to be menus, which a restaurant's menu is not. */
	readonly passedOver: Element[] = [];
	/** An empty element of the kind that a whole app goes into. */
	mount = false;
	/** "Loading…", or a request to turn scripts on. */
	notice = false;
	/** Weaker signs: a spinner or a template. */
	hint = false;
	/** A frame or a shadow root, which only a browser puts in place. */
	embeds = false;
	/** Empty containers, which a script may fill. */
	readonly slots: Element[] = [];

	get isFull(): boolean {
		return this.text >= PLENTY || this.prose >= INTRODUCTION;
	}

	read(parent: Element, isProse: boolean): void {
		for (const child of parent.children) {
			if (this.isFull) return;
			if (child instanceof Text) this.readText(child.data.trim(), isProse);
			else if (isElement(child)) this.readElement(child, isProse);
		}
	}

	private readText(text: string, isProse: boolean): void {
		if (text === '') return;
		if (text.length < LONGEST_NOTICE && NOTICE.test(text)) {
			this.notice = true;
		} else if (TEMPLATE.test(text)) {
			this.hint = true;
		} else {
			this.text += text.length;
			if (isProse) this.prose += text.length;
		}
	}

	private readElement(element: Element, isProse: boolean): void {
		const { name, attribs } = element;
		this.hint ||= isUnfinished(element);
		this.embeds ||= isEmbedding(element);
		if (OBJECT.test(name) && attribs.type !== 'hidden' && attribs.height !== '0') this.objects++;
		if (displayOf(element) === 'none' || isChrome(element)) return;
		if (isNamedChrome(element)) {
			if (textLength(element, 1) > 0) this.passedOver.push(element);
			return;
		}
		if (name === 'pre' || name === 'code') {
			const length = textLength(element, PLENTY);
			[this.text, this.prose] = [this.text + length, this.prose + length];
			if (length > 0) return;
		}
		if (name === 'img') this.images++;
		const { text, images, objects } = this;
		const passedOver = this.passedOver.length;
		this.read(element, isProse && !/^(?:a|label|h\d)$/.test(name));
		if (this.text > text) return;
		const names = `${attribs.id ?? ''} ${attribs.class ?? ''}`;
		const spins = SPINNER.test(names) && name !== 'img';
		if (spins || attribs['aria-busy'] === 'true') this.hint = true;
		if (this.images > images + 1 || this.objects > objects) return;
		const isMain = name === 'main' || attribs.role === 'main';
		if (this.passedOver.length > passedOver || (isMain && holdsChrome(element))) return;
		if (isMount(element) && (this.images === images || !isMain)) this.mount = true;
		else if (CONTAINER.test(name) && !WIDGET_NAME.test(names)) this.slots.push(element);
	}
}

function isChrome({ name, attribs }: Element): boolean {
	return CHROME_TAG.test(name) || CHROME_ROLE.test(attribs.role ?? '');
}

function holdsChrome(element: Element): boolean {
	return firstElement(element, (inner) => isChrome(inner) && textLength(inner, 1) > 0) !== null;
}

/** A wrapper of the content may be called "has-sidebar", and an article may be about cookies. */
function isNamedChrome(element: Element): boolean {
	const names = `${element.attribs.id} ${element.attribs.class}`;
	const isBanner = BANNER_NAME.test(names);
	const isFooter = FOOTER_NAME.test(names);
	if (!isBanner && !isFooter && element.name !== 'header' && !CHROME_NAME.test(names)) return false;
	const weight = isMount(element) ? Infinity : weigh(element);
	if (weight < INTRODUCTION / 2) return true;
	const holds = (name: string): boolean =>
		firstElement(element, (inner) => inner.name === name) !== null;
	return weight < PLENTY && (isFooter || (isBanner && holds('button'))) && !holds('h1');
}

/** The length of an element's running text, up to plenty, or Infinity if it holds the page's main part. */
function weigh(element: Element): number {
	let weight = 0;
	for (const child of element.children) {
		if (child instanceof Text) weight += child.data.trim().length;
		if (!isElement(child) || UNWEIGHED.test(child.name) || CHROME_TAG.test(child.name)) continue;
		weight += child.name === 'article' || isMount(child) ? Infinity : weigh(child);
		if (weight >= PLENTY) break;
	}
	return weight;
}

function isMount({ name, attribs }: Element): boolean {
	if (name === 'main' || attribs.role === 'main' || MOUNT_TAG.test(name)) return true;
	return MOUNT_ID.test(attribs.id ?? '') || MOUNT_ATTRIBUTES.some((mark) => mark in attribs);
}

function isEmbedding({ name, attribs }: Element): boolean {
	// A frame with a relative address is of the same origin, and so part of the page.
	if (name === 'iframe' || name === 'frame')
		return 'srcdoc' in attribs || /^(?!\w+:|\/\/)./.test(attribs.src ?? '');
	return 'shadowrootmode' in attribs;
}

function isUnfinished({ name, attribs }: Element): boolean {
	if (/load|revealed/.test(attribs['hx-trigger'] ?? '')) return true;
	if (name === 'turbo-frame' || name === 'include-fragment') return 'src' in attribs;
	return FETCHING_ATTRIBUTES.some((mark) => mark in attribs);
}

interface Scripts {
	inline: string[];
	/** Whether one comes from a file of the site's own, unlike most counters and widgets. */
	own: boolean;
	any: boolean;
}

function findScripts(tree: Document): Scripts {
	const scripts: Scripts = { inline: [], own: false, any: false };
	eachElement(tree, ({ name, attribs, children }) => {
		if (name === 'body' && attribs.onload) scripts.any = true;
		if (name !== 'script' || !RUNS.test(attribs.type?.trim() ?? '')) return;
		scripts.any = true;
		if (children[0] instanceof Text) scripts.inline.push(children[0].data);
		else if (!/analytics|gtag|gtm|pixel|track|stats|matomo|plausible/i.test(attribs.src ?? '')) {
			scripts.own = true;
		}
	});
	return scripts;
}

/** Whether a script appears to fill one of the empty containers, or to write the page itself. */
function isFilledLater({ slots, prose }: Survey, { inline, own }: Scripts): boolean {
	const source = inline.join('\n');
	if (prose < NOTHING && WRITES.test(source)) return true;
	return slots.slice(0, 50).some(({ name, attribs: { id, class: classes } }) => {
		if (id && (source.includes(`#${id}`) || source.includes(`"${id}"`))) return true;
		if (id && source.includes(`'${id}'`)) return true;
		if (classes && source.includes(`.${classes.split(' ')[0]}`) && WRITES.test(source)) return true;
		if (name.includes('-') && source.includes(name)) return true;
		return own && (Boolean(id) || name.includes('-') || name === 'tbody');
	});
}

/** Judges by the page alone, whatever the user's selectors choose from it. */
export function judgeShell(tree: Document): ShellVerdict {
	const survey = new Survey();
	survey.read(bodyOf(tree), true);
	const { text, prose, images, objects, mount, notice, hint, slots } = survey;
	const hasHole = mount || slots.some(({ attribs }) => CONTENT_ID.test(attribs.id ?? ''));
	if (survey.isFull || (text >= INTRODUCTION && !hasHole)) return 'complete';
	if (text < LITTLE && survey.embeds) return 'doubtful';
	const scripts = findScripts(tree);
	if (!scripts.any) return 'complete';
	if (text + images + objects === 0) {
		const isBlank = textLength(bodyOf(tree), 1) === 0;
		const isFramed = survey.passedOver.every(({ name, attribs }) =>
			/header|footer|nav/i.test(`${name} ${attribs.id} ${attribs.class}`),
		);
		const isAwaited = isFramed && (hint || isFilledLater(survey, scripts));
		if (isBlank || hasHole || isAwaited) return 'missing';
	}
	if (prose < NOTHING && text < LITTLE && images < 3 && (mount || notice)) return 'missing';
	if (hasHole || notice || text + images + objects === 0) return 'doubtful';
	return prose < LITTLE && (hint || isFilledLater(survey, scripts)) ? 'doubtful' : 'complete';
}
