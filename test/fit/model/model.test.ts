import { statSync } from 'node:fs';
import { describeContext } from '../../../src/fit/model/context-features';
import { describeBlocks, ROW_LENGTH } from '../../../src/fit/model/features';
import { layoutOf } from '../../../src/fit/layout';
import { loadModel } from '../../../src/fit/model/model';
import { treeScorer } from '../../../src/fit/model/trees';
import weights from '../../../src/fit/model/weights.json';
import { readMetadata } from '../../../src/page/metadata/metadata';
import { readPage } from '../../../src/page/page';
import { themed } from '../pages';

test('the shipped weights are under 500 KB and credit their data', () => {
	expect(statSync(require.resolve('../../../src/fit/model/weights.json')).size).toBeLessThan(
		500_000,
	);
	expect(weights.credit).toMatch(/WCXB.*Murrough Foley.*CC BY 4\.0.*Barbaresi/);
});

test.each([
	'<hr>',
	'x',
	'<a href="/"></a><img src="/a.png">',
	themed('<h1>Vents</h1><p>Open.</p>'),
])(
	'every feature is a number, and there are as many as the weights were trained on: %#',
	(html) => {
		const page = readPage(html, null, { includeSelectors: [], excludeSelectors: [] });
		const layout = layoutOf(page, readMetadata(page));
		const features = describeBlocks(layout, loadModel(weights).lexicon);
		const write = describeContext(layout, features, new Float32Array(layout.count));
		const row = new Float32Array(ROW_LENGTH);
		expect(weights.columns).toBeLessThanOrEqual(ROW_LENGTH);
		for (const { index } of page.blocks) {
			expect(write(index, row)).toBe(weights.columns);
			expect(row.every(Number.isFinite)).toBe(true);
		}
	},
);

test('a row goes left at or under a limit, and the leaves of all trees add up', () => {
	const score = treeScorer([
		[0, 1, 1, 5, -1, -2, -1, 1, -1, 3],
		[-1, 0.5],
	]);
	const logit = (...row) => -Math.log(1 / score(Float32Array.from(row)) - 1);
	expect([logit(1, 5), logit(1, 6), logit(2, 0)]).toEqual(
		[-1.5, 1.5, 3.5].map((sum) => expect.closeTo(sum)),
	);
});
