import { SharedWorkers } from '../../../src/scrape/workers/shared-workers';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

function pool(most, isOverloaded = false) {
	const started = [];
	const start = () => {
		const worker = { isUsable: true, end: async () => void (worker.isUsable = false) };
		return (started.push(worker), worker);
	};
	const workers = new SharedWorkers(most, start, () => isOverloaded);
	const work = (count, ms) =>
		Array.from({ length: count }, () =>
			workers.use(() => new Promise((done) => setTimeout(done, ms))),
		);
	return { workers, started, work, alive: () => started.filter(({ isUsable }) => isUsable).length };
}

test('a short burst and a steady trickle stay on one worker', async () => {
	const { started, work } = pool(8);
	work(100, 15);
	await jest.advanceTimersByTimeAsync(2000);
	for (let page = 0; page < 100; page++) {
		work(1, 20);
		await jest.advanceTimersByTimeAsync(250);
	}
	expect(started).toHaveLength(1);
});

test('tasks that keep waiting get more workers, up to the limit', async () => {
	const { started, work } = pool(6);
	work(5000, 20);
	await jest.advanceTimersByTimeAsync(12_000);
	expect(started).toHaveLength(6);
});

test('one slow task does not hold up the next for long', async () => {
	const { started, work } = pool(2);
	work(2, 30_000);
	await jest.advanceTimersByTimeAsync(3000);
	expect(started).toHaveLength(2);
});

test('idle workers can be ended, which spares a busy one and lets later tasks start anew', async () => {
	const { workers, started, work, alive } = pool(2);
	work(1, 10_000);
	work(1, 10);
	await jest.advanceTimersByTimeAsync(3000);
	await jest.advanceTimersByTimeAsync(2000);
	await workers.endIdle();
	expect([started.length, alive()]).toEqual([2, 1]);
	await jest.advanceTimersByTimeAsync(6000);
	await workers.endIdle();
	expect([alive(), workers.isCold]).toEqual([0, true]);
	work(1, 10);
	await jest.advanceTimersByTimeAsync(100);
	expect(alive()).toBe(1);
});

test('an overloaded machine gets a second worker late', async () => {
	const { started, work } = pool(2, true);
	work(2, 30_000);
	await jest.advanceTimersByTimeAsync(10_000);
	expect(started).toHaveLength(1);
	await jest.advanceTimersByTimeAsync(5000);
	expect(started).toHaveLength(2);
});

test('one worker stays for an hourly schedule, and then ends too', async () => {
	const { work, alive } = pool(4);
	work(1000, 20);
	await jest.advanceTimersByTimeAsync(3_600_000);
	expect(alive()).toBe(1);
	await jest.advanceTimersByTimeAsync(600_000);
	expect(alive()).toBe(0);
});
