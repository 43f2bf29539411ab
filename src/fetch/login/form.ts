import type { Element } from 'domhandler';
import { loginOptions, type LoginSelectors } from '../../options/login';
import { decodeHtml, htmlEncoding } from '../../page/encoding/decode';
import { displayOf } from '../../page/display/display';
import { readPage, type Page } from '../../page/page';
import { refreshTarget } from '../../page/links/refresh';
import { compileSelector } from '../../page/selector';
import { textOf } from '../../page/text';
import { eachElement, isElement } from '../../page/tree';
import { isLoginUrl } from './login-url';

const TEXT_FIELD = 'input:is([type=text i],[type=email i],[type=tel i],[type=""],:not([type]))';
/** Where a user name goes, the surest first. A browser looks for the same. */
export const USERNAME_FIELDS = [
	'input[autocomplete~=username]:not([type=hidden i])',
	`${TEXT_FIELD}:is([type=email i],[name*=user i],[name*=login i],[name*=mail i],[id*=user i],[id*=mail i])`,
	`${TEXT_FIELD}:not([name=q],[name=s],[name*=search i],[role=searchbox])`,
];
export const PASSWORD_FIELD = 'input[type=password i]';
export const SUBMIT_BUTTON = ':is(button:not([type]),[type=submit i],input[type=image i])';
const CODE_FIELD =
	'input:is([autocomplete=one-time-code],[name^=otp i],[name$=otp i],[name^=totp i],[name*="2fa" i],[name*=mfa i],[name=oathtoken i]):not([type=hidden i])';

const LOGOUT = /(?:log|sign)[-_ ]?(?:out|off)|abmelden|d[ée]connexion/i;
const MAILING = /newsletter|subscri|abonn/i;
/** A hidden field of such a name that is empty waits for a script. */
const TOKEN_NAME = /token|csrf|xsrf|nonce|hash|challenge/i;

/** A form of a login, as it would be posted. */
export interface LoginForm {
	action: string;
	isMultipart: boolean;
	encoding: string;
	/** In the form's order. The user name and the password go where the value is their role. */
	entries: [name: string, value: string | { role: 'username' | 'password' }][];
	/** `needed` when it cannot be posted as it stands, `likely` when a script has a hand in it. */
	scripts: 'needed' | 'likely' | null;
}

/** A page before or after a login. */
export interface LoginPage {
	form: LoginForm | null;
	/** Without that one: a form that asks only for the user name. */
	firstStep: LoginForm | null;
	refresh: string | null;
	/** These three are false on a page that offers to log out. */
	asksPassword: boolean;
	linksToLogin: boolean;
	asksSecondFactor: boolean;
}

export interface LoginPageTask {
	body: Uint8Array | string;
	charset?: string;
	url: string;
	selectors: LoginSelectors;
}

/** A worker's task, so it never sees the password. */
export function readLoginPage({ body, charset, url, selectors }: LoginPageTask): LoginPage {
	const html = typeof body === 'string' ? body : decodeHtml(body, charset);
	const page = readPage(html, url, { includeSelectors: [], excludeSelectors: [] });
	const elements: Element[] = [];
	eachElement(page.tree, (element) => {
		elements.push(element);
		return element.name !== 'template';
	});
	const targets = matching(elements, 'a[href],form[action]').map(
		({ attribs }) => page.resolve(attribs.href ?? attribs.action) ?? '',
	);
	const isInside = targets.some((target) => LOGOUT.test(target));
	const encoding = typeof body === 'string' ? 'utf-8' : htmlEncoding(body, charset);
	const forms = formsOf(elements);
	const found = findPassword(forms, selectors);
	const first = found ? null : findFirstStep(forms, selectors);
	const firstStep = first && readForm(page, encoding, first, selectors);
	return {
		form: found && readForm(page, encoding, found, selectors),
		firstStep: firstStep?.scripts === 'needed' ? null : firstStep,
		refresh: refreshTarget(page, undefined),
		asksPassword: !isInside && found !== null && isShown(found.field),
		linksToLogin:
			!isInside && targets.some((href) => URL.canParse(href) && isLoginUrl(new URL(href))),
		asksSecondFactor: !isInside && matching(elements, CODE_FIELD).some(isShown),
	};
}

/** Each form's controls. Those outside any form stand under null. */
type Forms = Map<Element | null, Element[]>;

interface Found {
	/** The last one to fill in. */
	field: Element;
	role: 'username' | 'password';
	form: Element | null;
	controls: Element[];
}

function formsOf(elements: Element[]): Forms {
	const forms = new Map(matching(elements, 'form[id]').map((form) => [form.attribs.id, form]));
	const controlsOf: Forms = new Map();
	for (const control of matching(elements, 'input,button,select,textarea')) {
		const owner = forms.get(control.attribs.form) ?? closestForm(control);
		if (!controlsOf.get(owner)?.push(control)) controlsOf.set(owner, [control]);
	}
	return controlsOf;
}

/** A registration stands beside many a login. It asks for more, and for the password twice. */
function findPassword(forms: Forms, { passwordSelector }: LoginSelectors): Found | null {
	const candidates = [...forms].flatMap(([form, controls]) => {
		const passwords = matching(controls, passwordSelector || PASSWORD_FIELD);
		const shown = passwords.filter(isShown);
		const password = shown[0] ?? passwords[0];
		// One form around a whole page may hold both, and then the login's field has no twin.
		if (!password || (shown.length === 2 && !passwordSelector)) return [];
		const isNew = password.attribs.autocomplete === 'new-password';
		const joins = /regist|sign[-_]?up/i.test(`${form?.attribs.action} ${form?.attribs.id}`);
		const asked = matching(controls, TEXT_FIELD).filter(isShown).length;
		const doubt = 100 * (Number(shown.length === 0) + 2 * Number(isNew || joins)) + asked;
		return [{ field: password, role: 'password' as const, form, controls, doubt }];
	});
	return candidates.sort((one, other) => one.doubt - other.doubt)[0] ?? null;
}

/** The user's address must not end up in a newsletter's form, so there may be no other that asks for one. */
function findFirstStep(forms: Forms, { usernameSelector }: LoginSelectors): Found | null {
	const selector = usernameSelector || USERNAME_FIELDS.slice(0, 2).join();
	const candidates = [...forms].flatMap(([form, controls]) =>
		matching(controls, selector)
			.filter(isShown)
			.map((field) => ({ field, role: 'username' as const, form, controls })),
	);
	const form = candidates.length === 1 && candidates[0].form;
	return form && !MAILING.test(JSON.stringify(form.attribs) + textOf(form)) ? candidates[0] : null;
}

function readForm(
	page: Page,
	encoding: string,
	found: Found,
	selectors: LoginSelectors,
): LoginForm {
	const { field, role, form, controls } = found;
	const username = role === 'username' ? field : findUsername(found, selectors);
	const buttons = matching(controls, selectors.submitSelector || SUBMIT_BUTTON);
	const following = new Set(controls.slice(controls.indexOf(field)));
	const mayLogIn = (button: Element): boolean =>
		following.has(button) &&
		!/cancel|forgot|reset|show/i.test(`${button.attribs.name} ${textOf(button)}`);
	const button = buttons.find(mayLogIn) ?? buttons[0];
	const setting = (name: string): string =>
		button?.attribs[`form${name}`] ?? form?.attribs[name] ?? '';
	const action = setting('action').trim() ? page.resolve(setting('action')) : page.url;
	const entries = controls.flatMap((control): LoginForm['entries'] => {
		const { name, disabled } = control.attribs;
		if (!name) return [];
		if (control === field) return [[name, { role }]];
		if (control === username) return [[name, { role: 'username' }]];
		return disabled === undefined ? entriesOf(control, control === button) : [];
	});
	const isPostable =
		/^post$/i.test(setting('method')) &&
		/^https?:/.test(action ?? '') &&
		[field, username].every((control) => !control || control.attribs.name) &&
		(username || !selectors.usernameSelector) &&
		(button || !selectors.submitSelector);
	const awaitsScript =
		form?.attribs.onsubmit ||
		button?.attribs.onclick ||
		matching(controls, '[type=hidden i]').some(
			({ attribs }) => !attribs.value && TOKEN_NAME.test(attribs.name ?? ''),
		);
	return {
		action: action ?? '',
		isMultipart: /multipart/i.test(setting('enctype')),
		// HTML, 4.10.22.5: a page in UTF-16 posts UTF-8.
		encoding: /utf/i.test(`${encoding} ${form?.attribs['accept-charset']}`) ? 'utf-8' : encoding,
		entries,
		scripts: isPostable ? (awaitsScript ? 'likely' : null) : 'needed',
	};
}

function findUsername(
	{ controls, field: password }: Found,
	{ usernameSelector }: LoginSelectors,
): Element | undefined {
	if (usernameSelector) return matching(controls, usernameSelector)[0];
	const before = controls.slice(0, controls.indexOf(password));
	// A hidden field beside a visible password is a trap for robots.
	const usable = isShown(password) ? before.filter(isShown) : before;
	return USERNAME_FIELDS.map((selector) => matching(usable, selector).at(-1)).find(Boolean);
}

/** HTML, 4.10.22.4: "Constructing the entry list". */
function entriesOf(control: Element, isPressed: boolean): [string, string][] {
	const { name, value, checked } = control.attribs;
	const type = control.name === 'input' ? control.attribs.type?.toLowerCase() : control.name;
	switch (type) {
		case 'button':
		case 'submit':
			return isPressed ? [[name, value ?? '']] : [];
		case 'image':
			return isPressed ? ['x', 'y'].map((axis) => [`${name}.${axis}`, '1']) : [];
		case 'checkbox':
		case 'radio':
			return checked === undefined ? [] : [[name, value ?? 'on']];
		case 'reset':
		case 'file':
			return [];
		case 'textarea':
			return [[name, textOf(control)]];
		case 'select': {
			const options: Element[] = [];
			eachElement(control, (inner) => void (inner.name === 'option' && options.push(inner)));
			const chosen = options.findLast(({ attribs }) => 'selected' in attribs) ?? options[0];
			return chosen ? [[name, chosen.attribs.value ?? textOf(chosen)]] : [];
		}
		default:
			return [[name, value ?? '']];
	}
}

const compiled = new Map(
	[TEXT_FIELD, PASSWORD_FIELD, ...USERNAME_FIELDS].map((text) => [text, compileSelector(text, '')]),
);

function matching(elements: Element[], selector: string): Element[] {
	return elements.filter(
		compiled.get(selector) ?? compileSelector(selector, loginOptions.url.label),
	);
}

function closestForm({ parent }: Element): Element | null {
	if (!isElement(parent)) return null;
	return parent.name === 'form' ? parent : closestForm(parent);
}

function isShown(element: Element): boolean {
	return displayOf(element) !== 'none' && (!isElement(element.parent) || isShown(element.parent));
}
