/** What the page has been doing. Times are in milliseconds from now. */
export interface Activity {
	/** Whether the document and the scripts that it names have loaded. */
	loaded: boolean;
	/** Whether it shows a spinner or a hole where its content should be. */
	unfinished: boolean;
	/** Whether it is short, and has an empty container or words that may be a placeholder. */
	sparse: boolean;
	/** The most text and links that it has held. */
	size: number;
	sinceChange: number;
	/** Requests whose answers its scripts have not seen yet. */
	asking: number;
	/** When its next timer is due, or null. A timer that keeps firing to no effect does not count. */
	nextTimer: number | null;
}

type Measure = Pick<Activity, 'size' | 'unfinished' | 'sparse'>;

interface Watched {
	__crawl4aiActivity(): Activity;
}

/** Runs in every frame before the page's own scripts. */
export function watchPage(loadingPattern: string, standInPattern: string): void {
	// A page may declare these names for things of its own.
	const { Element, Node } = window;
	const IDLE_RUNS = 2;
	const SHORT_PAGE = 600;
	const loading = new RegExp(loadingPattern, 'i');
	const standIn = new RegExp(standInPattern, 'i');
	const now = performance.now.bind(performance);
	const timers = new Map<number, { due: number; kind: string }>();
	const runs = new Map<string, number>();
	let changedAt = now();
	let measured: Measure | null = null;
	let largest = 0;
	// A late document.write() opens the document again, and need never close it.
	let hasLoaded = false;
	addEventListener('load', () => (hasLoaded = true));

	for (const name of ['setTimeout', 'setInterval'] as const) {
		const start = window[name].bind(window);
		const watched = (work: TimerHandler, ms?: number, ...args: unknown[]): number => {
			const delay = Number(ms) || 0;
			const timer = { due: now() + delay, kind: `${delay} ${String(work).slice(0, 80)}` };
			const id = start(() => {
				if (name === 'setTimeout') timers.delete(id);
				timer.due = now() + delay;
				runs.set(timer.kind, (runs.get(timer.kind) ?? 0) + 1);
				if (typeof work === 'function') work.apply(window, args);
				else window.eval(work);
			}, ms);
			timers.set(id, timer);
			return id;
		};
		Object.assign(window, { [name]: watched });
	}
	for (const name of ['clearTimeout', 'clearInterval'] as const) {
		const clear = window[name].bind(window);
		Object.assign(window, { [name]: (id: number) => void (timers.delete(id), clear(id)) });
	}

	// On a busy machine, a request can take long to get from here to the crawler, and its answer back.
	let asking = 0;
	const answered = (): void => void (asking--, (changedAt = now()));
	const counted = <Args extends unknown[], Result>(ask: (...args: Args) => Promise<Result>) =>
		function (this: unknown, ...args: Args): Promise<Result> {
			asking++;
			const answer = ask.apply(this, args);
			answer.then(answered, answered);
			return answer;
		};
	window.fetch = counted(window.fetch);
	for (const name of ['json', 'text'] as const) {
		Response.prototype[name] = counted(Response.prototype[name]);
	}
	const { send } = XMLHttpRequest.prototype;
	XMLHttpRequest.prototype.send = function (body) {
		send.call(this, body);
		// One that blocks is done by now.
		if (this.readyState === this.DONE) return;
		asking++;
		this.addEventListener('loadend', answered, { once: true });
	};

	const observer = new MutationObserver(() => {
		changedAt = now();
		measured = null;
	});
	const observed = { subtree: true, childList: true, characterData: true };
	observer.observe(document, observed);
	const { attachShadow } = Element.prototype;
	Element.prototype.attachShadow = function (init) {
		const root = attachShadow.call(this, init);
		observer.observe(root, observed);
		return root;
	};

	function measure(): Measure {
		const boilerplate = 'nav,header,footer,aside,dialog,button,[role=dialog],[role=navigation]';
		const spinner = '[aria-busy=true],[class*=skeleton i],[class*=spinner i],[class*=loading i]';
		const slot = ':is(div,section,article,p,ul,ol)[id]:empty,tbody:empty';
		const widget = /modal|portal|toast|overlay|announcer|error|-root$/i;
		let [size, content, waits, hasRoom] = [0, 0, false, false];
		const read = (parent: Node, beside: boolean): void => {
			for (let node = parent.firstChild; node; node = node.nextSibling) {
				const open = !beside && content < SHORT_PAGE;
				if (node.nodeType === Node.TEXT_NODE) {
					const text = node.nodeValue!.trim();
					const isNotice = open && text.length < 100 && loading.test(text);
					if (isNotice) waits ||= node.parentElement?.checkVisibility() ?? true;
					else size += text.length;
					if (open && !isNotice) content += text.length;
					hasRoom ||= open && !isNotice && text.length < 80 && standIn.test(text);
				}
				if (!(node instanceof Element) || /^(script|style|noscript|svg)$/.test(node.localName)) {
					continue;
				}
				const before = size;
				const aside = !open || node.matches(boilerplate);
				if (node.shadowRoot) read(node.shadowRoot, aside);
				read(node, aside);
				if (node.localName === 'img') size++;
				if (aside || size > before || node.querySelector('iframe,canvas')) continue;
				hasRoom ||= node.matches(slot) && !widget.test(node.id) && node.checkVisibility();
				waits ||= node.matches(`main,#root,#app,#__next,${spinner}`) && node.checkVisibility();
			}
		};
		if (document.body) read(document.body, false);
		const blank = content === 0 && !document.querySelector('iframe,frame,canvas');
		const isShort = content < SHORT_PAGE;
		return { size, unfinished: isShort && (waits || blank), sparse: isShort && hasRoom };
	}

	function activity(): Activity {
		const inner = Array.from({ length: window.length }, (_, place) => {
			try {
				return [(window[place] as unknown as Watched).__crawl4aiActivity()];
			} catch {
				// It is of another origin, and so not read.
				return [];
			}
		}).flat();
		// Hiding a spinner changes only an attribute, which is not observed.
		if (!measured || measured.unfinished) measured = measure();
		const { size, unfinished, sparse } = measured;
		if (size > largest) runs.clear();
		largest = Math.max(largest, size);
		const due = [...timers.values()]
			.filter(({ kind }) => unfinished || (runs.get(kind) ?? 0) < IDLE_RUNS * (sparse ? 5 : 1))
			.map((timer) => timer.due - now())
			.concat(inner.flatMap((frame) => frame.nextTimer ?? []));
		return {
			loaded: hasLoaded || document.readyState === 'complete',
			unfinished,
			sparse,
			size: inner.reduce((sum, frame) => sum + frame.size, largest),
			sinceChange: Math.min(now() - changedAt, ...inner.map((frame) => frame.sinceChange)),
			asking: inner.reduce((sum, frame) => sum + frame.asking, asking),
			nextTimer: due.length > 0 ? due.reduce((a, b) => Math.min(a, b)) : null,
		};
	}
	Object.defineProperty(window, '__crawl4aiActivity', { value: activity });
}
