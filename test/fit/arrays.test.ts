import fc from 'fast-check';
import { bytes, doubles, floats, integers } from '../../src/fit/arrays';

test('arrays of any kind and length start at zero, and never overlap', () => {
	const kind = fc.constantFrom(bytes, doubles, floats, integers);
	const length = fc.oneof(fc.nat(20), fc.nat(100_000));
	fc.assert(
		fc.property(fc.array(fc.tuple(kind, length), { maxLength: 12 }), (wanted) => {
			const arrays = wanted.map(([make, count], place) => {
				const array = make(count);
				expect([array.length, array.some(Boolean)]).toEqual([count, false]);
				return array.fill(place + 1);
			});
			arrays.forEach((array, place) => expect(array.every((at) => at === place + 1)).toBe(true));
		}),
		{ seed: 1, numRuns: 50 },
	);
});
