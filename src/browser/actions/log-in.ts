import type { Locator } from 'playwright-core';
import { PageError } from '../../errors';
import type { WebStorage } from '../../fetch/cookies';
import { PASSWORD_FIELD, SUBMIT_BUTTON, USERNAME_FIELDS } from '../../fetch/login/form';
import type { PasswordGuard } from '../../fetch/login/password-guard';
import type { LoginSettings } from '../../fetch/login/settings';
import { sleep } from '../../net/abort';
import { loginOptions } from '../../options/login';
import { hideConsent, CONSENT_PATTERNS } from '../in-page/consent';
import { settle, type Scene } from './settle';

const POLL_MS = 100;
/** How long a form may stay as it is after the page has fallen quiet. */
const LINGER_MS = 1500;
const NOT_SUBMIT = /show|hide|reveal|cancel|forgot|back|google|apple|microsoft|facebook|github/i;

/** What a login in the browser came to. */
export interface BrowserLogin {
	/** Whether the page still shows a password field. */
	asksPassword: boolean;
	storage?: WebStorage;
}

/** Fills in and submits the login form of a loaded page, in one step or two. Throws a PageError. */
export async function logInOnPage(
	scene: Scene,
	{ username, password, selectors }: LoginSettings,
	guard: PasswordGuard,
): Promise<BrowserLogin> {
	const { tab, clock, signal } = scene;
	const { page } = tab;
	const shown = (selector: string, scope: Locator = page.locator(':root')): Locator =>
		scope.locator(selector).filter({ visible: true });
	const exists = async (locator: Locator): Promise<boolean> =>
		((await tab.unlessNavigating(locator.count())) ?? 0) > 0;
	const firstOf = async (locators: Locator[]): Promise<Locator | undefined> => {
		for (const locator of locators) if (await exists(locator)) return locator.first();
		return undefined;
	};
	const passwords = shown(selectors.passwordSelector || PASSWORD_FIELD);
	const formOf = (field: Locator): Promise<Locator | undefined> =>
		firstOf([field.locator('xpath=ancestor::form[1]')]);
	const findUsername = (form?: Locator): Promise<Locator | undefined> =>
		firstOf(
			selectors.usernameSelector
				? [shown(selectors.usernameSelector)]
				: USERNAME_FIELDS.map((selector) => shown(selector, form)),
		);
	const fill = async (field: Locator, text: string): Promise<void> => {
		guard.admit(new URL(String(await tab.evaluate('location.href'))));
		// Playwright's own error may quote the text.
		await field.fill(text, { timeout: clock.spare + 1 }).catch(() => {
			throw new PageError('login_required', 'A field of its form could not be filled in.');
		});
	};
	const submit = async (field: Locator, until: () => Promise<boolean>): Promise<boolean> => {
		const form = await formOf(field);
		const following = field.locator(
			'xpath=following::*[self::button or @role="button" or @type="button"]',
		);
		const button = await firstOf([
			...(selectors.submitSelector ? [shown(selectors.submitSelector)] : []),
			...(form ? [shown(SUBMIT_BUTTON, form).filter({ hasNotText: NOT_SUBMIT })] : []),
			following.filter({ visible: true, hasText: /\p{L}/u }).filter({ hasNotText: NOT_SUBMIT }),
		]);
		const limit = { timeout: clock.spare + 1, noWaitAfter: true };
		await (button ? button.click(limit) : field.press('Enter', limit));
		await settle(scene);
		for (let waited = 0; !(await until()); waited += POLL_MS) {
			if (waited >= LINGER_MS) return false;
			await sleep(POLL_MS, signal);
		}
		await settle(scene);
		return true;
	};

	await tab.call(hideConsent, CONSENT_PATTERNS);
	if (!(await exists(passwords))) {
		const field = username ? await findUsername() : undefined;
		if (!field) throw noLoginForm();
		await fill(field, username);
		if (!(await submit(field, () => exists(passwords)))) {
			const why = `It asked for no password after the user name. Check ${loginOptions.username.label}.`;
			throw new PageError('login_required', why);
		}
	}
	const field = passwords.first();
	const name = username ? await findUsername(await formOf(field)) : undefined;
	if (name && (await name.isEditable())) await fill(name, username);
	guard.expose();
	await fill(field, password);
	await submit(field, async () => !(await exists(passwords)));
	return {
		asksPassword: await exists(passwords),
		storage: await tab.unlessNavigating(tab.call(readStorage)),
	};
}

function noLoginForm(): PageError {
	const { url, passwordSelector } = loginOptions;
	const why = `No login form was found there. Check ${url.label}, or set ${passwordSelector.label}.`;
	return new PageError('login_required', why);
}

function readStorage(): WebStorage {
	return { origin: location.origin, local: { ...localStorage }, session: { ...sessionStorage } };
}
