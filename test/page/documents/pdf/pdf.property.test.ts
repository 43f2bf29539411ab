import fc from 'fast-check';
import { readPdf } from '../../../../src/page/documents/pdf/pdf';
import { readPage } from '../../../../src/page/page';
import { makePdf } from '../../../support/pdf';

const settings = { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 300) };
const place = (count) => fc.nat(count - 1);
const word = fc.record({
	x: place(6),
	y: place(12),
	size: fc.constantFrom(10, 10, 10, 7, 14),
	font: fc.constantFrom('F', 'F', 'B', 'C'),
	kind: fc.constantFrom('w', 'W', '', '', 'A much longer phrase w'),
});
const rule = fc.tuple(fc.boolean(), place(13), place(13), place(13));
const page = fc.tuple(
	fc.uniqueArray(word, {
		minLength: 1,
		maxLength: 50,
		size: 'max',
		selector: ({ x, y }) => `${x} ${y}`,
	}),
	fc.array(rule, { maxLength: 25, size: 'max' }),
);

const [xAt, yAt] = [(x) => 20 + 70 * x, (y) => 700 - 16 * y];
const drawRule = ([isAcross, at, from, to]) =>
	isAcross
		? `${xAt(from % 7) - 4} ${yAt(at) + 12} m ${xAt(to % 7) - 4} ${yAt(at) + 12} l S`
		: `${xAt(at % 7) - 4} ${yAt(from) + 12} m ${xAt(at % 7) - 4} ${yAt(to) + 12} l S`;

const isCovered = ({ x, y }, words) =>
	words.some((other) => other.kind.length > 1 && other.y === y && other.x < x && other.x >= x - 3);

test('wherever words and lines stand, each word comes out', async () => {
	const keepsAll = fc.asyncProperty(
		fc.array(page, { minLength: 1, maxLength: 2 }),
		async (pages) => {
			const marks = [];
			const drawn = pages.map(([words, rules], number) => [
				...words
					.filter((one) => !isCovered(one, words))
					.map(({ x, y, size, font, kind }) => {
						marks.push(`${number + 1}${x}${10 + y}7`);
						return [kind + marks.at(-1), yAt(y), size, xAt(x), font];
					}),
				...rules.map(drawRule),
			]);
			const { body } = await readPdf(makePdf(drawn));
			const { blocks } = readPage(body, null, { includeSelectors: [], excludeSelectors: [] });
			const text = blocks.map((block) => block.text).join(' ');
			expect(marks.filter((mark) => !text.includes(mark))).toEqual([]);
		},
	);
	await fc.assert(keepsAll, settings);
});
