import type { Element } from 'domhandler';
import { CONSENT, landmarkOf, NAME_WORDS, namePattern } from '../../page/boilerplate-names';
import { displayOf, textLength } from '../../page/display/display';
import { byName, byTraits } from '../../page/display/traits';
import { firstElement, hasAttributeOf, isElement, isText } from '../../page/tree';
import { NOTICE, STAND_IN } from './notices';

/** Characters outside the menus. The survey stops here, so an ordinary page costs little. */
const PLENTY = 2500;
/** An introduction may be this long, and the content still be the part that is loading. */
export const INTRODUCTION = 800;
const LONGEST_NOTICE = 200;
const LONGEST_PHRASE = 80;

const BOILERPLATE_TAG = /^(?:nav|footer|aside|dialog|button|select)$/;
const { menu, sidebar, comment } = NAME_WORDS;
const isNamedMenu = byName(namePattern(menu, sidebar, comment, 'header drawer newsletter'));
const isNamedBanner = byName(new RegExp(`${CONSENT.cookie.source}|consent|modal`, 'i'));
const isNamedFooter = byName(/(?<!(?:has|with|sticky)-)footer/i);
const isUnweighed = byTraits(({ name }) => /^(?:a|script|style|svg|noscript|template)$/.test(name));
/** Scripts fill these too, but not with text. */
const isNamedWidget = byName(
	/(?:^|[^a-z])(?:ads?|gpt|fb|top|g?maps?)(?![a-z])|advert|chart|captcha|video|player|chat|toast|portal|overlay|popup|tooltip|share|year|clock|error|announcer|modal|clear|spacer|divider|icon/i,
);
const MOUNT_ID =
	/^(?:_*(?:next|nuxt|gatsby|docusaurus)|(?:(?:react|vue|q|main|my)[-_]?)?(?:root|app|application)(?:[-_]?(?:root|mount|container))?|svelte|ember-app|swagger-ui|redoc(?:-container)?|elm)$/i;
const MOUNT_TAG = /^(?:[a-z]+-(?:root|app)|router-(?:outlet|view)|(?:ng|ui)-view|redoc|rapi-doc)$/;
const MOUNT_ATTRIBUTES = ['ng-view', 'ui-view', 'data-reactroot', 'data-page', 'data-react-class'];
const FETCHING_ATTRIBUTES = ['v-for', 'x-for', 'ng-repeat'];
const CONTAINER = /^(?:div|section|article|ul|ol|table|tbody|pre|p|span|.+-.+)$/;
const OBJECT = /^(?:input|textarea|video|audio|canvas|iframe|embed)$/;
const SPINNER =
	/skeleton|spinner|placeholder|shimmer|(?:^|[^a-z])(?:pre)?load(?:ing|er)(?![a-z])|animate-(?:pulse|spin)/i;
const isNamedSpinner = byName(SPINNER);
const TEMPLATE = /^\{\{.*\}\}$/;

/** What stands outside a page's menus. */
export class Survey {
	/** Characters of running text: not headings, links or notices. */
	prose = 0;
	text = 0;
	headings = 0;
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
	/** Words that a placeholder may have, or an app's container with only a phrase in it. */
	standIn = false;
	asksPassword = false;
	/** A frame or a shadow root, which only a browser puts in place. */
	embeds = false;
	/** Empty containers, which a script may fill. */
	readonly slots: Element[] = [];
	/** Those that have text or a widget's name, and count only if a script writes to them. */
	readonly others: Element[] = [];

	get isFull(): boolean {
		return this.text >= PLENTY || this.prose >= INTRODUCTION;
	}

	read(parent: Element, isProse: boolean): void {
		const { children } = parent;
		for (let at = 0; at < children.length && !this.isFull; at++) {
			const child = children[at];
			if (isText(child)) this.readText(child.data.trim(), isProse);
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
			this.standIn ||= isProse && text.length < LONGEST_PHRASE && STAND_IN.test(text);
		}
	}

	private readElement(element: Element, isProse: boolean): void {
		const { name, attribs } = element;
		this.hint ||= isUnfinished(element);
		this.embeds ||= isEmbedding(element);
		if (OBJECT.test(name) && attribs.type !== 'hidden' && attribs.height !== '0') this.objects++;
		this.asksPassword ||= attribs.type === 'password';
		this.hint ||= name === 'svg' && SPINNER.test(attribs.class ?? '');
		if (displayOf(element) === 'none' || isBoilerplate(element)) return;
		if (isNamedBoilerplate(element)) {
			if (textLength(element, 1) > 0) this.passedOver.push(element);
			else this.others.push(element);
			return;
		}
		if (name === 'pre' || name === 'code') {
			const length = textLength(element, PLENTY);
			[this.text, this.prose] = [this.text + length, this.prose + length];
			if (length > 0) return;
		}
		if (/^h[1-3]$/.test(name)) this.headings++;
		if (name === 'img' && /(?:spinner|loader|loading)\.\w+$/i.test(attribs.src ?? ''))
			this.hint = true;
		else if (name === 'img') this.images++;
		const { text, images, objects } = this;
		const passedOver = this.passedOver.length;
		this.read(element, isProse && !/^(?:a|label|h\d)$/.test(name));
		if (this.isFull) return;
		const spins = name !== 'img' && isNamedSpinner(element);
		const isBusy = spins || attribs['aria-busy'] === 'true' || attribs.role === 'progressbar';
		if (this.text > text) {
			this.others.push(element);
			const isBare = MOUNT_ID.test(attribs.id ?? '') && !element.children.some(isElement);
			this.standIn ||= (isBusy || isBare) && this.text - text < LONGEST_PHRASE;
			return;
		}
		this.hint ||= isBusy || (name === 'progress' && !('value' in attribs));
		if (this.images > images + 1 || this.objects > objects) return;
		const isMain = name === 'main' || attribs.role === 'main';
		if (this.passedOver.length > passedOver || (isMain && holdsBoilerplate(element))) return;
		if (isMount(element) && (this.images === images || !isMain)) this.mount = true;
		else if (CONTAINER.test(name) && !isNamedWidget(element)) this.slots.push(element);
		else this.others.push(element);
	}
}

export const isBoilerplate = byTraits(({ name, role }) =>
	BOILERPLATE_TAG.test(landmarkOf(name, role)),
);

/** Whether it is a menu, a banner or a widget, and no part of the page's own content. */
export function isAside(element: Element): boolean {
	const isWidget = isNamedWidget(element) && weigh(element) < INTRODUCTION / 2;
	return isWidget || isBoilerplate(element) || isNamedBoilerplate(element);
}

function holdsBoilerplate(element: Element): boolean {
	return (
		firstElement(element, (inner) => isBoilerplate(inner) && textLength(inner, 1) > 0) !== null
	);
}

/** A wrapper of the content may be called "has-sidebar", and an article may be about cookies. */
function isNamedBoilerplate(element: Element): boolean {
	const isBanner = isNamedBanner(element);
	const isFooter = isNamedFooter(element);
	if (!(isBanner || isFooter || element.name === 'header' || isNamedMenu(element))) return false;
	const weight = isMount(element) ? Infinity : weigh(element);
	if (weight < INTRODUCTION / 2) return true;
	const holds = (name: string): boolean =>
		firstElement(element, (inner) => inner.name === name) !== null;
	return weight < PLENTY && (isFooter || (isBanner && holds('button'))) && !holds('h1');
}

/** The length of an element's running text, up to plenty, or Infinity if it holds the page's main part. */
function weigh(element: Element): number {
	let weight = 0;
	const { children } = element;
	for (let at = 0; at < children.length; at++) {
		const child = children[at];
		if (isText(child)) weight += child.data.trim().length;
		if (!isElement(child) || isUnweighed(child) || isBoilerplate(child)) continue;
		weight += child.name === 'article' || isMount(child) ? Infinity : weigh(child);
		if (weight >= PLENTY) break;
	}
	return weight;
}

const hasMountTag = byTraits(
	({ name, role }) => name === 'main' || role === 'main' || MOUNT_TAG.test(name),
);

export function isMount(element: Element): boolean {
	if (hasMountTag(element) || hasAttributeOf(element, MOUNT_ATTRIBUTES)) return true;
	const { id } = element.attribs;
	return id !== undefined && MOUNT_ID.test(id);
}

function isEmbedding({ name, attribs }: Element): boolean {
	// A frame with a relative address is of the same origin, and so part of the page.
	if (name === 'iframe' || name === 'frame')
		return 'srcdoc' in attribs || /^(?!\w+:|\/\/)./.test(attribs.src ?? '');
	return 'shadowrootmode' in attribs;
}

export function isUnfinished(element: Element): boolean {
	const { name, attribs } = element;
	const trigger = attribs['hx-trigger'];
	if (trigger !== undefined && /load|revealed/.test(trigger)) return true;
	if (name === 'turbo-frame' || name === 'include-fragment') return 'src' in attribs;
	return hasAttributeOf(element, FETCHING_ATTRIBUTES);
}
