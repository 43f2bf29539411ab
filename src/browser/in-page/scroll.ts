export interface Scrolled {
	/** For each list that drops the rows out of view: copies of all its rows, by their content. */
	__crawl4aiRows?: Map<Element, Map<string, Node>>;
	__crawl4aiLists?: Map<Element, Map<string, Node>>;
}

/**
 * Scrolls a screen at a time, so that every lazy part comes into view, to where the page ends now
 * or until the time is up. Gives whether it got there.
 */
export async function scrollDown(withinMs: number): Promise<boolean> {
	const state = window as Scrolled;
	const recycled = (state.__crawl4aiRows ??= new Map());
	const lists = (state.__crawl4aiLists ??= new Map<Element, Map<string, Node>>());
	const until = performance.now() + withinMs;
	const frame = (): Promise<unknown> => new Promise(requestAnimationFrame);
	const room = (box: Element): number => box.scrollHeight - box.clientHeight;

	// Apps often scroll a panel and not the window.
	const panels = [...document.querySelectorAll('body,body *')].filter(
		(box) => room(box) > 20 && /auto|scroll/.test(getComputedStyle(box).overflowY),
	);
	const area = (box: Element): number => box.clientWidth * box.clientHeight;
	const largest = panels.sort((a, b) => area(b) - area(a)).slice(0, 1);

	/** A virtual list shows a window of rows in a box as tall as all of them, or padded to be. */
	function findLists(box: Element): Element[] {
		return [box, ...box.querySelectorAll('*')].filter((list) => {
			if (list.childElementCount < 3 || list.childElementCount > 300) return false;
			const rows = [...list.children].filter((row) => row.textContent!.trim());
			if (rows.length < 3 || rows.some((row) => row.localName !== rows[0].localName)) return false;
			const filled = rows.reduce((sum, row) => sum + row.getBoundingClientRect().height, 0);
			return filled > box.clientHeight * 0.8 && filled < box.scrollHeight * 0.7;
		});
	}

	function keepRows(): void {
		for (const [list, seen] of lists) {
			const shown = new Map<string, Element>();
			for (const row of list.children) {
				const text = row.textContent!.trim();
				if (text) shown.set(`${row.querySelector('a')?.href} ${text}`, row);
			}
			const first = seen.keys().next().value;
			const left = first !== undefined && !shown.has(first);
			// A first row that changed while still in view, as a clock does, has not been dropped.
			const keeps = [...seen.keys()].filter((key) => !shown.has(key)).length < 2;
			const byPlace = [...shown].sort(([, a], [, b]) => top(a) - top(b));
			for (const [key, row] of byPlace) if (!seen.has(key)) seen.set(key, row.cloneNode(true));
			if (left && !keeps && top(byPlace[0]?.[1] ?? list) > starts.get(list)! + 1) {
				recycled.set(list, seen);
			}
		}
	}

	const starts = new Map<Element, number>();
	let scroller = document.scrollingElement ?? document.documentElement;
	const top = (row: Element): number => row.getBoundingClientRect().top + scroller.scrollTop;

	for (scroller of [scroller, ...largest]) {
		for (const list of findLists(scroller)) {
			if (!lists.has(list)) lists.set(list, new Map());
			const rows = [...list.children].filter((row) => row.textContent!.trim());
			starts.set(list, Math.min(...rows.map(top)));
		}
		keepRows();
		const end = room(scroller);
		// A page that fits its window may still wait for a scroll event.
		if (end < 1) window.dispatchEvent(new Event('scroll'));
		for (let before = -1; scroller.scrollTop > before && scroller.scrollTop < end - 1; ) {
			if (performance.now() > until) return false;
			before = scroller.scrollTop;
			scroller.scrollBy({ top: scroller.clientHeight * 0.9, behavior: 'instant' });
			// Scroll events come with the next frame, and what they change with the one after.
			await frame();
			await frame();
			keepRows();
		}
	}
	return true;
}
