import { HostScheduler } from '../../src/fetch/throttle/host-scheduler';
import { Requester } from '../../src/fetch/requester';
import { pageLimits } from '../../src/fetch/response';
import { RequestContext } from '../../src/fetch/request-context';
import { jobOf } from '../support/crawler';

// Minutes of back-off pass in an instant: the clock is simulated, and the host answers with no body.
beforeEach(() => jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] }));
afterEach(() => jest.useRealTimers());

let hosts = 0;

/** `answer` gets the page's number and the request's, and gives a status or `[status, Retry-After]`. */
function simulate(answer) {
	const origin = `http://host${++hosts}.test`;
	const starts = [];
	const body = { async *[Symbol.asyncIterator]() {}, destroy() {} };
	const client = {
		async send({ url }) {
			starts.push(performance.now());
			await new Promise((done) => setTimeout(done, 20));
			const [status, wait] = [answer(Number(url.pathname.slice(1)), starts.length)].flat();
			return { status, headers: { 'retry-after': wait }, body };
		},
	};
	const execute = (pages, given = {}) => {
		const { options } = jobOf({ delayMs: 250, ...given });
		const { signal } = new AbortController();
		const requester = new Requester(client, new HostScheduler(5, signal, async () => {}), signal);
		const asking = { bodyLimits: pageLimits, conditions: {}, crawlDelayMs: 0 };
		const read = (_, page) =>
			requester.request(new RequestContext(new URL(`${origin}/${page}`), options, null), asking);
		return Promise.all(Array.from({ length: pages }, read));
	};
	return { starts, execute };
}

async function timed(work) {
	const since = performance.now();
	const ending = work.then((outcomes) => ({
		outcomes,
		read: outcomes.filter(({ status }) => status === 200).length,
		seconds: (performance.now() - since) / 1000,
	}));
	await jest.runAllTimersAsync();
	return await ending;
}

test('a 429 to every fourth request costs each refusal little more than its second', async () => {
	const { read, seconds } = await timed(simulate((_, n) => (n % 4 ? 200 : 429)).execute(300));
	expect(read).toBe(300);
	expect(seconds).toBeLessThan(190);
});

test('a few pages that are always refused neither take minutes nor close the host', async () => {
	const host = simulate((page) => (page % 20 === 10 ? 503 : 200));
	const { outcomes, read, seconds } = await timed(host.execute(100));
	expect(read).toBe(95);
	expect(outcomes.filter(({ hostClosed }) => hostClosed)).toEqual([]);
	expect(seconds).toBeLessThan(55);
});

test('a run of refused pages does not cost the good pages after it', async () => {
	const { read } = await timed(simulate((page) => (page < 15 ? 503 : 200)).execute(100));
	expect(read).toBe(85);
});

test('a host that stops answering for good is left alone after a few requests', async () => {
	const host = simulate((_, n) => (n > 20 ? 429 : 200));
	const { read } = await timed(host.execute(300));
	expect(read).toBe(20);
	expect(host.starts).toHaveLength(27);
});

test('a page that is waiting for a retry also reports a long Retry-After', async () => {
	const host = simulate((_, n) => (n === 1 ? 429 : [429, '600']));
	const { outcomes } = await timed(host.execute(5));
	expect(outcomes.map(({ retryAfter }) => retryAfter)).toEqual(Array(5).fill(600));
});

test("an execution that waits out a long pause does not keep another's pages waiting", async () => {
	const host = simulate((_, n) => (n === 1 ? [429, '600'] : 200));
	const patient = host.execute(3, { maxWaitSeconds: 3600 });
	await jest.advanceTimersByTimeAsync(1);
	const { outcomes, seconds } = await timed(host.execute(3));
	expect(outcomes).toMatchObject(Array(3).fill({ status: 429, retryAfter: 600 }));
	expect(seconds).toBeLessThan(1);
	expect(await patient).toMatchObject(Array(3).fill({ status: 200 }));
});
