import type { Scrolled } from './scroll';

/**
 * The page as HTML, with its open shadow roots and the frames of its own origin written in place,
 * or null if that is longer than `limit`. The copy is made in a document that runs and loads nothing.
 */
export function snapshot(
	limit: number,
	noticePattern: string,
): { html: string | null; url: string } {
	const inert = document.implementation.createHTMLDocument();
	const lists = (window as Scrolled).__crawl4aiLists;
	const notice = new RegExp(noticePattern, 'i');

	function copyAll(nodes: Iterable<Node>, into: Element): void {
		for (const node of nodes) {
			if (node.nodeType === Node.TEXT_NODE && !isSpentNotice(node)) into.append(node.nodeValue!);
			if (node.nodeType !== Node.ELEMENT_NODE) continue;
			if (standsApart(node as Element)) into.append(' ');
			copy(node as Element, into);
		}
	}

	/** A "Loading…" that a style sheet has hidden, which the HTML alone would not show. */
	function isSpentNotice({ nodeValue, parentElement: parent }: Node): boolean {
		if (nodeValue!.length > 100 || !notice.test(nodeValue!.trim()) || !parent) return false;
		return (
			!parent.checkVisibility({ visibilityProperty: true }) && !parent.closest('pre,code,script')
		);
	}

	/** Frameworks write no white space between tags, and leave it to the layout to part the words. */
	function standsApart(element: Element): boolean {
		const before = element.previousSibling?.textContent ?? '';
		if (!/^(?:span|a|b|strong|em|small|time|.+-.+)$/.test(element.localName)) return false;
		if (!/\S\S$/.test(before.slice(-2)) || !/^\S\S/.test(element.textContent!)) return false;
		return (
			/^(?:block|flex|grid)$/.test(getComputedStyle(element).display) && !element.closest('pre')
		);
	}

	/** Hidden by a style sheet, which the copy will not have. `visibility` is inherited, so the outermost counts. */
	function isHidden(element: Element): boolean {
		if (!element.firstChild || element.checkVisibility({ visibilityProperty: true })) return false;
		if (element.closest('head,script,style,svg,select,template')) return false;
		const { display, visibility } = getComputedStyle(element);
		const outer = element.parentElement;
		return (
			display === 'none' ||
			(visibility === 'hidden' && outer !== null && getComputedStyle(outer).visibility !== 'hidden')
		);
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
		if (!twin.hasAttribute('hidden') && isHidden(element)) twin.setAttribute('hidden', '');
		if (element.ownerDocument !== document) resolveAddresses(twin, element.baseURI);
		if (name === 'style' || name === 'template') return;
		const list = lists?.get(element);
		copyAll(
			list?.isVirtual ? list.rows.values() : (element.shadowRoot ?? element).childNodes,
			twin,
		);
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
