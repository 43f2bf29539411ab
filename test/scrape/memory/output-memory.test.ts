import { OutputMemory } from '../../../src/scrape/memory/output-memory';

test('running executions share the memory, and each keeps a small part of it', async () => {
	const memory = new OutputMemory(3200);
	const [one, two] = [await memory.open('1'), await memory.open('2')];
	one.take(2000);
	expect(two.left).toBe(1200);
	one.take(1200);
	expect([one.left, two.left]).toEqual([0, 100]);
});

test('results count for as long as they are held, and no longer', async () => {
	const memory = new OutputMemory(3200);
	const held = [{}];
	const first = await memory.open('1');
	first.take(3000);
	first.end(held[0]);
	const second = await memory.open('2');
	expect(second.left).toBe(200);
	held.pop();
	second.take(100);
	second.end();
	const later = jest.spyOn(performance, 'now').mockReturnValue(performance.now() + 11_000);
	expect((await memory.open('3')).left).toBe(3200);
	later.mockRestore();
});

test('a run is spent only when its own execution leaves it no room', async () => {
	const memory = new OutputMemory(3200);
	(await memory.open('1')).take(3200);
	const [own, other] = [await memory.open('1'), await memory.open('2')];
	expect([own.fits(500), other.fits(500)]).toEqual([false, false]);
	expect([own.isSpent, other.isSpent]).toEqual([true, false]);
});

test('room that is set aside leaves half for pages, and what stays unused is given back', async () => {
	const memory = new OutputMemory(3200);
	const share = await memory.open('1');
	share.reserve(10_000);
	expect(share.left).toBe(1600);
	share.takeAnyway(1000);
	expect(share.left).toBe(1600);
	const held = {};
	share.end(held);
	expect(memory.heldBy('1')).toBe(1000);
});

test('a Summary is no progress, so a run that returns nothing else is spent', async () => {
	const memory = new OutputMemory(3200);
	(await memory.open('1')).take(3200);
	const [own, other] = [await memory.open('1'), await memory.open('2')];
	for (const share of [own, other]) {
		share.takeAnyway(50);
		share.fits(500);
	}
	expect([own.isSpent, other.isSpent]).toEqual([true, false]);
});
