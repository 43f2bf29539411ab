/** Runs in every frame before the page's own scripts. */
export function confinePage(isSeen: boolean): void {
	// The first three send packets past a proxy. The requests of the last cannot be intercepted.
	const unguarded = [
		'RTCPeerConnection',
		'webkitRTCPeerConnection',
		'WebTransport',
		'SharedWorker',
	];
	for (const name of unguarded) Reflect.deleteProperty(window, name);

	// A page that hears of a failed image swaps in a fallback, whose address would then be read.
	const pretendLoaded = (event: Event): void => {
		if (!(event.target instanceof HTMLImageElement)) return;
		event.stopImmediatePropagation();
		event.target.dispatchEvent(new Event('load'));
	};
	if (!isSeen) addEventListener('error', pretendLoaded, true);

	// What lies back there is the page that was read before this one.
	const { go } = History.prototype;
	History.prototype.back = () => {};
	History.prototype.go = function (delta = 0) {
		if (delta >= 0) go.call(this, delta);
	};

	let hasLeft = false;
	for (const name of ['beforeunload', 'pagehide', 'unload', 'visibilitychange', 'message']) {
		addEventListener(name, (event) => hasLeft && event.stopImmediatePropagation(), true);
	}

	const [start, clear] = [setTimeout.bind(window), clearTimeout.bind(window)];
	/** Makes the page fall silent for good, so that its tab can show another. */
	const leave = (): void => {
		hasLeft = true;
		document.documentElement?.replaceChildren();
		for (let id = Number(start(() => {})); id > 0; id--) clear(id);
		for (let id = requestAnimationFrame(() => {}); id > 0; id--) cancelAnimationFrame(id);
		const never = (): number => 0;
		Object.assign(window, { setTimeout: never, setInterval: never, requestAnimationFrame: never });
		// It also calls off a refresh that the page has planned.
		window.stop();
		window.name = '';
		sessionStorage.clear();
	};
	Object.defineProperty(window, '__crawl4aiLeave', { value: leave });
}
