/** Hides the overlays that ask about cookies, and marks them for the snapshot. It answers none. */
export function hideConsent(): void {
	const LONGEST_UNNAMED = 3000;
	const vendors =
		'#onetrust-consent-sdk,#CybotCookiebotDialog,#usercentrics-root,#usercentrics-cmp-ui,#didomi-host,#qc-cmp2-container,#truste-consent-track,#cmpbox,#cmpwrapper,#iubenda-cs-banner,#BorlabsCookieBox,#cookiescript_injected,[id^=sp_message_container],.fc-consent-root,.osano-cm-window,.cky-consent-container,.cky-overlay,.cc-window';
	const topic =
		/cookie|consent|gdpr|your privacy|einwillig|куки|クッキー|쿠키|çerez|eväste|ciastecz/i;
	const answer =
		/\b(accept|agree|allow|reject|decline|got it|ok(ay)?\b|understand|acept|akzept|zustimm|einverst|ablehn|accett|aceit|akkoord)|принят|соглас|同意|接受/i;
	const overlays = new Set<Element>(document.querySelectorAll(vendors));

	const parentOf = (element: Element): Element | null =>
		element.parentElement ?? (element.getRootNode() as ShadowRoot).host ?? null;

	function isOverlay(element: Element): boolean {
		const text = element.textContent ?? '';
		const named = /cookie|consent|gdpr/i.test(`${element.id} ${element.getAttribute('class')}`);
		if (!topic.test(text) || (!named && text.length > LONGEST_UNNAMED)) return false;
		if (element.matches('dialog,[role=dialog],[role=alertdialog],[aria-modal=true]')) return true;
		// Some apps fix their whole layout in place.
		if (element.querySelector('main,article,nav,h1')) return false;
		const { position } = getComputedStyle(element);
		return position === 'fixed' || (named && position === 'sticky');
	}

	function search(root: ParentNode): void {
		for (const element of root.querySelectorAll('*')) {
			if (element.shadowRoot) search(element.shadowRoot);
			if (!element.matches('button,a,[role=button]')) continue;
			const label = element.textContent!.trim();
			if (label.length > 60 || !answer.test(label)) continue;
			let around = parentOf(element);
			while (around && around !== document.body && !isOverlay(around)) around = parentOf(around);
			if (around && around !== document.body) overlays.add(around);
		}
	}

	search(document);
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
