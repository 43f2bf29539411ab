import { unlessAborted } from '../net/abort';

/** Resolves to null when the crawl's time is up first. */
export type InTime = <T>(work: Promise<T>) => Promise<T | null>;

/** 0 seconds set no limit. */
export function startClock(seconds: number): { inTime: InTime; stop(): void } {
	const clock = new AbortController();
	const timer = seconds ? setTimeout(() => clock.abort(), seconds * 1000) : undefined;
	return {
		inTime: (work) =>
			unlessAborted(work, clock.signal).then(
				(result) => (clock.signal.aborted ? null : result),
				(error) => (error === clock.signal.reason ? null : Promise.reject(error)),
			),
		stop: () => clearTimeout(timer),
	};
}
