import { CONSENT } from '../../page/boilerplate-names';

/** The arguments of `hideConsent`, which runs in the page and can import nothing. */
export const CONSENT_PATTERNS = [
	CONSENT.name.source,
	`${CONSENT.cookie.source}|consent|gdpr|your privacy|einwillig`,
	`${CONSENT.accept.source}|\\b(reject|decline|continue$|dismiss|understand|ablehn)`,
];

/** Hides the overlays that ask about cookies, and marks them for the snapshot. It answers none. */
export function hideConsent(patterns: string[]): void {
	const LONGEST_UNNAMED = 3000;
	const LONGEST_BANNER = 1000;
	const [banner, topic, answer] = patterns.map((source) => new RegExp(source, 'i'));
	const vendors =
		'#onetrust-consent-sdk,#CybotCookiebotDialog,#usercentrics-root,#usercentrics-cmp-ui,#didomi-host,#qc-cmp2-container,#truste-consent-track,#cmpbox,#cmpwrapper,#iubenda-cs-banner,#BorlabsCookieBox,#cookiescript_injected,[id^=sp_message_container],.fc-consent-root,.osano-cm-window,.cky-consent-container,.cky-overlay,.cc-window';
	const overlays = new Set<Element>(document.querySelectorAll(vendors));

	const parentOf = (element: Element): Element | null =>
		element.parentElement ?? (element.getRootNode() as ShadowRoot).host ?? null;

	const namesOf = (element: Element): string => `${element.id} ${element.getAttribute('class')}`;

	const isAllOfPage = (element: Element): boolean =>
		(element as HTMLElement).innerText?.trim() === document.body.innerText.trim();

	function isOverlay(element: Element, hasAnswer: boolean): boolean {
		const text = element.textContent ?? '';
		const names = namesOf(element);
		const named = /cookie|consent|gdpr/i.test(names);
		if (!topic.test(text) || (!named && text.length > LONGEST_UNNAMED)) return false;
		if (element.matches('dialog,[role=dialog],[role=alertdialog],[aria-modal=true]')) return true;
		// Some apps fix their whole layout in place.
		if (element.querySelector('main,article,nav')) return false;
		const heading = element.querySelector('h1')?.textContent;
		if (heading && (!topic.test(heading) || text.length > LONGEST_BANNER || isAllOfPage(element)))
			return false;
		if (hasAnswer && banner.test(names) && text.length < LONGEST_BANNER) return true;
		const { position } = getComputedStyle(element);
		return position === 'fixed' || (named && position === 'sticky');
	}

	function search(root: ParentNode): void {
		for (const element of root.querySelectorAll('*')) {
			if (element.shadowRoot) search(element.shadowRoot);
			if (banner.test(namesOf(element)) && isOverlay(element, false)) overlays.add(element);
			if (!element.matches('button,a,[role=button],input[type=button],input[type=submit]'))
				continue;
			const label = element.textContent!.trim() || (element.getAttribute('value') ?? '');
			if (label.length > 60 || !answer.test(label)) continue;
			let box = parentOf(element);
			while (box && box !== document.body && !isOverlay(box, true)) box = parentOf(box);
			if (box && box !== document.body) overlays.add(box);
		}
	}

	if (document.body) search(document.body);
	for (const overlay of overlays) {
		overlay.setAttribute('data-crawl4ai-consent', '');
		(overlay as HTMLElement).style.setProperty('display', 'none', 'important');
		// A modal dialog keeps the rest of the page from being clicked, even when hidden.
		if (overlay instanceof HTMLDialogElement) overlay.close();
	}
	if (overlays.size === 0) return;
	for (const locked of [document.documentElement, document.body]) {
		if (getComputedStyle(locked).overflowY !== 'hidden') continue;
		locked.style.setProperty('overflow', 'visible', 'important');
	}
}
