import fc from 'fast-check';
import { limitsFor, oldGeneration } from '../../../src/scrape/memory/limits';

test('a small container on a machine with many cores gets one worker and a small output', () => {
	const limits = limitsFor({ memory: 1024, heap: 512, cpus: 64 });
	expect(limits.workers).toBe(1);
	expect(limits.output).toBeLessThan(20);
	expect(limits.largePage).toBeLessThan(300);
});

test('a small heap limits the output and a large page, however much memory there is', () => {
	const limits = limitsFor({ memory: 64_000, heap: 512, cpus: 8 });
	expect(limits.output).toBeLessThan(30);
	expect(limits.largePage).toBeLessThan(512);
});

test('a large server uses its cores and affords the default Output Limit', () => {
	const limits = limitsFor({ memory: 16_384, heap: 4096, cpus: 8 });
	expect(limits.workers).toBe(8);
	expect(limits.output).toBeGreaterThan(100);
});

test.each([
	['a container of 1 GB', 560, 1024, 512],
	['a container of 2 GB', 1120, 2048, 1024],
	['a container of 4 GB', 2240, 4096, 2048],
	['a heap of 256 MB on a large machine', 448, 24_000, 256],
])('the heap is told from the sum that Node 24 reports for %s', (_, total, memory, heap) => {
	expect(oldGeneration(total, memory, 192)).toBe(heap);
});

test('any process can still read a page, within its heap', () => {
	const resources = fc.record({
		memory: fc.integer({ min: 128, max: 1e6 }),
		heap: fc.integer({ min: 64, max: 1e5 }),
		cpus: fc.integer({ min: 1, max: 256 }),
	});
	const holds = (given) => {
		const { workers, page, largePage, output } = limitsFor(given);
		expect(workers).toBeGreaterThanOrEqual(1);
		expect(workers).toBeLessThanOrEqual(given.cpus);
		expect(output).toBeGreaterThan(0);
		expect(largePage).toBeGreaterThanOrEqual(page);
		expect(largePage).toBeLessThan(given.heap);
	};
	fc.assert(fc.property(resources, holds), { seed: 1 });
});
