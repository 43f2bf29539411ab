import type { Scrolled } from './scroll';

/**
 * The page as HTML, with its open shadow roots and the frames of its own origin written in place,
 * or null if that is longer than `limit`. The copy is made in a document that runs and loads nothing.
 */
export function snapshot(limit: number): { html: string | null; url: string } {
	const inert = document.implementation.createHTMLDocument();
	const seenRows = (window as Scrolled).__crawl4aiRows;

	function copyAll(nodes: Iterable<Node>, into: Element): void {
		for (const node of nodes) {
			if (node.nodeType === Node.TEXT_NODE) into.append(node.nodeValue!);
			else if (node.nodeType === Node.ELEMENT_NODE) copy(node as Element, into);
		}
	}

	function copy(element: Element, into: Element): void {
		const name = element.localName;
		if (name === 'noscript' || element.hasAttribute('data-crawl4ai-consent')) return;
		if (name === 'slot' && element.getRootNode() !== element.ownerDocument) {
			return copyAll((element as HTMLSlotElement).assignedNodes({ flatten: true }), into);
		}
		const framed = (element as HTMLIFrameElement).contentDocument?.body;
		if (framed && name.endsWith('frame')) {
			if (!element.checkVisibility()) return;
			return copyAll(framed.childNodes, into.appendChild(inert.createElement('div')));
		}
		const twin =
			name === 'frameset'
				? inert.createElement('div')
				: inert.importNode(element, name === 'template');
		into.append(twin);
		if (element.ownerDocument !== document) resolveAddresses(twin, element.baseURI);
		if (name === 'style' || name === 'template') return;
		copyAll(seenRows?.get(element)?.values() ?? (element.shadowRoot ?? element).childNodes, twin);
	}

	function resolveAddresses(twin: Element, base: string): void {
		for (const name of ['href', 'src', 'data-src']) {
			const written = twin.getAttribute(name);
			if (written && URL.canParse(written, base)) {
				twin.setAttribute(name, new URL(written, base).href);
			}
		}
	}

	const holder = inert.createElement('div');
	if (document.documentElement) copy(document.documentElement, holder);
	const html = `<!doctype html>${holder.innerHTML}`;
	return { html: html.length > limit ? null : html, url: location.href };
}
