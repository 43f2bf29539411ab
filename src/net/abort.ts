import { addAbortListener } from 'node:events';

/** Stops waiting for work that cannot itself be stopped, or that others still wait for. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
	let listener: Disposable | undefined;
	try {
		return await new Promise<T>((resolve, reject) => {
			listener = addAbortListener(signal, () => reject(signal.reason));
			work.then(resolve, reject);
		});
	} finally {
		listener?.[Symbol.dispose]();
	}
}

/**
 * Runs work under a signal that fires with `signal`, or with `late()` when the time is up.
 * Unlike `AbortSignal.timeout`, it leaves no timer or listener behind.
 */
export async function withDeadline<T>(
	ms: number,
	late: () => Error,
	signal: AbortSignal | undefined,
	work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
	signal?.throwIfAborted();
	const deadline = new AbortController();
	const timer = setTimeout(() => deadline.abort(late()), ms);
	const listener = signal && addAbortListener(signal, () => deadline.abort(signal.reason));
	try {
		return await unlessAborted(work(deadline.signal), deadline.signal);
	} finally {
		clearTimeout(timer);
		listener?.[Symbol.dispose]();
	}
}

export async function sleep(ms: number, signal: AbortSignal): Promise<void> {
	let timer: NodeJS.Timeout | undefined;
	const waking = new Promise((wake) => (timer = setTimeout(wake, ms)));
	await unlessAborted(waking, signal).finally(() => clearTimeout(timer));
}
