import type { AnyNode, Element, Text } from 'domhandler';
import { isLoginUrl, returnsTo } from '../../fetch/login/login-url';
import { landmarkOf, NAME_WORDS, namePattern } from '../../page/boilerplate-names';
import { displayOf, textLength } from '../../page/display/display';
import type { Page } from '../../page/page';
import { specimen } from '../../page/specimens';
import { collapseSpace, textOf } from '../../page/text';
import { byName, traitsOf } from '../../page/display/traits';
import { bodyOf, eachElement, firstElement, isElement, isText } from '../../page/tree';
import { MAX_PROSE, SPEAKS_OF_LOGIN } from './words';

const MAX_TEXT = 4000;
const MAX_HEADING = 200;
/** A page with more is no notice, so they are only counted. */
const MAX_LINKS = 8;

const BESIDE_TAG = /^(?:nav|header|footer|aside|dialog)$/;
const { menu, footer, sidebar, comment, consent, modal } = NAME_WORDS;
const isNamedBeside = byName(
	namePattern(menu, footer, sidebar, comment, consent, modal, 'header dropdown'),
);
const CONTROL = /^(?:a|button|label|select|legend|h[1-6])$/;
const MEDIA = /^(?:img|video|audio|canvas|pre)$/;
const isNamedMissing = byName(/(?<![a-z\d-])(?:error|page|is)[-_]?404(?!\d)|not[-_]?found/i);

/** What a page shows of being a login or a "not found" notice. Its menus do not count. */
export interface WallSigns {
	title: string;
	/** The first one, or else the title. */
	heading: string;
	/** The start of all its text. */
	text: string;
	/** The length of its running text, outside links, headings and a login form. */
	prose: number;
	/** The part of it that is not about logging in. */
	ownProse: number;
	links: number;
	/** Pictures, players and listings of code. */
	media: number;
	/** Where a password is asked for. */
	passwordForm: 'main' | 'beside' | null;
	/** Of the form in the main part. */
	submitLabel: string;
	/** Whether it has a field to type in. */
	asks: boolean;
	/** A link to a login: one that leads back to this page, one that is part of a sentence, or any other. */
	loginLink: 'returning' | 'in_sentence' | 'alone' | null;
	linksHome: boolean;
	/** Whether its canonical address is that of the home page. */
	claimsHome: boolean;
	/** Whether a site's menus stand around it. */
	isFramed: boolean;
	/** Whether its markup calls it a missing page, as `<body class="error404">` does. */
	isMarkedMissing: boolean;
	noindex: boolean;
}

export function readWallSigns(page: Page): WallSigns {
	return specimen(new SignReader(page)).signs;
}

class SignReader {
	readonly signs: WallSigns = {
		title: '',
		heading: '',
		text: '',
		prose: 0,
		ownProse: 0,
		links: 0,
		media: 0,
		passwordForm: null,
		submitLabel: '',
		asks: false,
		loginLink: null,
		linksHome: false,
		claimsHome: false,
		isFramed: false,
		isMarkedMissing: false,
		noindex: false,
	};
	private readonly url: URL | null;
	private canSubmit = false;
	private headingLevel = 'h4';
	private readonly beside: Element[] = [];

	constructor(private readonly page: Page) {
		const { signs } = this;
		this.url = URL.parse(page.url ?? '');
		const body = bodyOf(page.tree);
		eachElement(page.tree, (element) => {
			const { name, attribs } = element;
			if (name === 'title') signs.title ||= textOf(element).slice(0, MAX_HEADING);
			if (attribs.name === 'robots') signs.noindex ||= /noindex/i.test(attribs.content);
			if (attribs.name === 'prerender-status-code')
				signs.isMarkedMissing ||= attribs.content === '404';
			if (attribs.rel === 'canonical') signs.claimsHome = this.leadsHome(element);
			return element !== body;
		});
		this.readElement(body, true);
		if (!this.canSubmit) signs.passwordForm = null;
		signs.isFramed = this.beside.length > 0;
		signs.heading ||= signs.title;
		signs.text = collapseSpace(signs.text.slice(0, MAX_TEXT));
		if (signs.prose < MAX_PROSE && this.beside.some((part) => firstElement(part, isPassword)))
			signs.passwordForm ??= 'beside';
	}

	private readElement(element: Element, isProse: boolean): void {
		const { signs } = this;
		const { name, attribs } = element;
		if (displayOf(element) === 'none') return;
		if (isBeside(element)) return void this.beside.push(element);
		const isLogin = name === 'form' && isLoginForm(element);
		if (isLogin) signs.submitLabel = submitLabelOf(element);
		if (isPassword(element) && !isNewPassword(element)) signs.passwordForm = 'main';
		this.canSubmit ||=
			name === 'form' || name === 'button' || /submit|button/.test(attribs.type ?? '');
		signs.asks ||= name === 'input' && /^(?:text|email|tel)$/i.test(attribs.type ?? 'text');
		signs.isMarkedMissing ||= isNamedMissing(element);
		if (MEDIA.test(name)) signs.media++;
		if (name === 'a' && attribs.href) this.readLink(element);
		if (/^h\d$/.test(name) && name < this.headingLevel && textLength(element, 1) > 0) {
			[this.headingLevel, signs.heading] = [name, textOf(element).slice(0, MAX_HEADING)];
		}
		const holdsProse = isProse && !isLogin && !CONTROL.test(name);
		for (const child of element.children) {
			if (signs.prose >= MAX_PROSE) return;
			if (isElement(child)) this.readElement(child, holdsProse);
			else if (isText(child)) this.readText(child, holdsProse);
		}
	}

	private readText(node: Text, isProse: boolean): void {
		const { signs } = this;
		const text = node.data.trim();
		if (!text) return;
		if (signs.text.length < MAX_TEXT) signs.text += `${text} `;
		if (!isProse) return;
		const weight = weightOf(text);
		signs.prose += weight;
		const isByLink = [node.prev, node.next].some((near) => this.loginTarget(near));
		if (!isByLink && !(weight < MAX_PROSE && SPEAKS_OF_LOGIN.test(text))) signs.ownProse += weight;
	}

	/** What kind of link to a login a node is, if it is one. */
	private loginTarget(node: AnyNode | null): WallSigns['loginLink'] {
		const target = isElement(node) && node.name === 'a' && this.targetOf(node);
		if (!target || !this.url) return null;
		const isInSentence = [node.prev, node.next].some(
			(near) => isText(near) && /\p{L}/u.test(near.data),
		);
		const isLogin = isLoginUrl(target);
		if ((isLogin || isInSentence) && returnsTo(target, this.url)) return 'returning';
		if (!isLogin) return null;
		return isInSentence ? 'in_sentence' : 'alone';
	}

	private leadsHome(link: Element): boolean {
		return this.targetOf(link)?.href === `${this.url?.origin}/`;
	}

	private targetOf({ attribs }: Element): URL | null {
		if (!attribs.href || this.signs.links > MAX_LINKS) return null;
		return URL.parse(this.page.resolve(attribs.href) ?? '');
	}

	private readLink(link: Element): void {
		const { signs } = this;
		signs.links++;
		signs.linksHome ||= this.leadsHome(link);
		if (signs.loginLink !== 'returning')
			signs.loginLink = this.loginTarget(link) ?? signs.loginLink;
	}
}

/** A Chinese or Japanese character says about as much as three letters. */
function weightOf(text: string): number {
	if (text.length >= MAX_PROSE) return text.length;
	return collapseSpace(text).length + 2 * (text.match(/[\u3040-\u9fff]/g)?.length ?? 0);
}

/** A wrapper of the content may be called "has-sidebar", and a header may hold the heading. */
function isBeside(element: Element): boolean {
	if (element.name === 'body' || element.name === 'main') return false;
	const landmark = landmarkOf(element.name, traitsOf(element).role);
	if (!BESIDE_TAG.test(landmark) && !isNamedBeside(element)) return false;
	if (/^(?:nav|footer|aside)$/.test(landmark)) return true;
	return !firstElement(element, isSubject);
}

function isSubject(element: Element): boolean {
	if (element.name === 'h1') return !firstElement(element, ({ name }) => name === 'a');
	return element.name === 'main' || traitsOf(element).role === 'main';
}

function isPassword({ name, attribs }: Element): boolean {
	return name === 'input' && attribs.type?.toLowerCase() === 'password';
}

function isNewPassword({ attribs }: Element): boolean {
	return attribs.autocomplete === 'new-password' && /new|confirm|repeat|[12]$/i.test(attribs.name);
}

/** ASP.NET wraps a whole page in one form. */
function isLoginForm(form: Element): boolean {
	return textLength(form, MAX_PROSE / 2) < MAX_PROSE / 2 && firstElement(form, isPassword) !== null;
}

function submitLabelOf(form: Element): string {
	const button = firstElement(
		form,
		({ name, attribs }) => (attribs.type ?? (name === 'button' ? 'submit' : '')) === 'submit',
	);
	return button ? textOf(button) || (button.attribs.value ?? '') : '';
}
