/** The time that one page may take in the browser. It stands still while the site's pace is kept. */
export class Clock {
	private leftMs: number;
	private since = 0;
	private pauses = 1;
	private timer?: NodeJS.Timeout;

	constructor(
		readonly limitMs: number,
		private readonly ring: () => void,
	) {
		this.leftMs = limitMs;
	}

	get isRunning(): boolean {
		return this.pauses === 0;
	}

	get left(): number {
		return this.leftMs - (this.isRunning ? performance.now() - this.since : 0);
	}

	/** What is left for waiting, with enough kept back to read the page as it then is. */
	get spare(): number {
		return Math.max(0, this.left - Math.min(this.limitMs / 4, 5000));
	}

	start(): void {
		if (--this.pauses > 0) return;
		this.since = performance.now();
		this.timer = setTimeout(this.ring, this.leftMs);
	}

	pause(): void {
		this.leftMs = this.left;
		this.pauses++;
		clearTimeout(this.timer);
	}
}
