export interface VirtualList {
	/** Copies of all the rows that it has shown, by their content. */
	rows: Map<string, Node>;
	scroller: Element;
	/** Where its first row was at first. */
	start: number;
	/** Whether it drops the rows that are out of view. */
	isVirtual: boolean;
}

export interface Scrolled {
	__crawl4aiLists?: Map<Element, VirtualList>;
}

/**
 * Scrolls a screen at a time, so that every lazy part comes into view, to where the page ends now
 * or until the time is up. Gives whether it got there.
 */
export async function scrollDown(withinMs: number): Promise<boolean> {
	const MOST_ROWS_SHOWN = 300;
	const lists = ((window as Scrolled).__crawl4aiLists ??= new Map<Element, VirtualList>());
	const until = performance.now() + withinMs;
	const frame = (): Promise<unknown> => new Promise(requestAnimationFrame);
	const room = (box: Element): number => box.scrollHeight - box.clientHeight;
	const area = (box: Element): number => box.clientWidth * box.clientHeight;

	/** Null for an element that has too few or too many children to be a virtual list. */
	function rowsOf(list: Element, scroller: Element): { row: Element; top: number }[] | null {
		if (list.childElementCount < 3 || list.childElementCount > MOST_ROWS_SHOWN) return null;
		// In a booking form, `children` is the name of a field.
		return [...list.querySelectorAll(':scope > *')]
			.filter((row) => row.textContent!.trim() && row.checkVisibility())
			.map((row) => ({ row, top: row.getBoundingClientRect().top + scroller.scrollTop }))
			.sort((a, b) => a.top - b.top);
	}

	function findLists(scroller: Element): void {
		for (const list of [scroller, ...scroller.querySelectorAll('*')]) {
			const rows = lists.get(list)?.scroller === scroller ? null : rowsOf(list, scroller);
			if (!rows?.length || rows.some(({ row }) => row.localName !== rows[0].row.localName))
				continue;
			const screens = (rows[rows.length - 1].top - rows[0].top) / scroller.clientHeight;
			if (lists.get(list)?.isVirtual || screens < 0.5 || screens > 2 * rows.length) continue;
			lists.set(list, { rows: new Map(), scroller, start: rows[0].top, isVirtual: false });
		}
	}

	function keepRows(scroller: Element): void {
		for (const [element, list] of lists) {
			const shown = list.scroller === scroller && rowsOf(element, scroller);
			if (!shown || shown.length === 0) continue;
			const keys = shown.map(({ row }) => `${row.querySelector('a')?.href} ${row.textContent}`);
			const [first] = list.rows.keys();
			list.isVirtual ||= Boolean(first) && !keys.includes(first) && shown[0].top > list.start + 1;
			keys.forEach((key, place) => {
				if (list.rows.has(key) && !list.isVirtual) return;
				list.rows.set(key, shown[place].row.cloneNode(true));
			});
		}
	}

	// Apps often scroll a panel and not the window.
	const panels = [...document.querySelectorAll('body,body *')]
		.filter((box) => room(box) > 20 && /auto|scroll/.test(getComputedStyle(box).overflowY))
		.sort((a, b) => area(b) - area(a));
	const page = document.scrollingElement ?? document.documentElement;
	for (const scroller of [page, ...panels.slice(0, 1)]) {
		findLists(scroller);
		keepRows(scroller);
		const end = room(scroller);
		// A page that fits its window may still wait for a scroll event.
		if (end < 1 && withinMs > 0) window.dispatchEvent(new Event('scroll'));
		for (let before = -1; scroller.scrollTop > before && scroller.scrollTop < end - 1; ) {
			if (performance.now() >= until) return false;
			before = scroller.scrollTop;
			scroller.scrollBy({ top: scroller.clientHeight * 0.9, behavior: 'instant' });
			// Scroll events come with the next frame, and what they change with the one after.
			await frame();
			await frame();
			keepRows(scroller);
		}
	}
	return true;
}
