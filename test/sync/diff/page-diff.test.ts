import fc from 'fast-check';
import { diffPages } from '../../../src/sync/diff/page-diff';

const diff = (before, after) =>
	diffPages({ before: { fit_markdown: before }, after: { fit_markdown: after } });
const edit = (text, from, to) => diff(text, text.replace(from, to));
const records = (before, after) =>
	diffPages({
		before: { fit_markdown: '', data: before },
		after: { fit_markdown: '', data: after },
	});

describe('text', () => {
	test('an edited block is in both lists, and its words are marked under its heading', () => {
		const text = '# Plans\n\nIntro.\n\n## Pro\n\nIt costs **$10** a month.\n\nCancel any time.';
		expect(edit(text, '$10', '$12')).toEqual({
			added: ['It costs **$12** a month.'],
			removed: ['It costs **$10** a month.'],
			markdown: '- Pro: It costs ~~$10~~ **$12** a month.',
		});
	});

	test('blocks that came and went are told from one that was edited', () => {
		const { markdown } = diff(
			'Shipping is free.\n\nWe open at 9 on weekdays.',
			'We open at 10 on weekdays.\n\nClosed on 1 May, as every year.',
		);
		expect(markdown.split('\n')).toEqual([
			'- ~~Shipping is free.~~',
			'- We open at ~~9~~ **10** on weekdays.',
			'- **Closed on 1 May, as every year.**',
		]);
	});

	test('a new section does not repeat its heading', () => {
		expect(diff('Intro', 'Intro\n\n## Jobs\n\nWe hire.').markdown).toBe(
			'- **Jobs**\n- **We hire.**',
		);
	});

	test('a changed row comes with its header, and no other row', () => {
		const table = '| Plan | Price |\n| --- | --- |\n| Free | $0 |\n| Pro | $10 |\n| Team | $30 |';
		expect(edit(table, '$10', '$12')).toEqual({
			added: ['| Plan | Price |\n| --- | --- |\n| Pro | $12 |'],
			removed: ['| Plan | Price |\n| --- | --- |\n| Pro | $10 |'],
			markdown: '- Pro · Price: ~~$10~~ **$12**',
		});
		expect(diff('', table).added).toEqual([table]);
	});

	test('an item put into a numbered list is the only change', () => {
		expect(diff('1. Dig\n2. Water', '1. Dig\n2. Sow\n3. Water')).toMatchObject({
			added: ['2. Sow'],
			removed: [],
		});
	});

	test('a code block stays whole', () => {
		const code = '```sh\nnpm i a@1\n\nnpm test\n```';
		expect(edit(`Run:\n\n${code}`, '@1', '@2').added).toEqual([code.replace('@1', '@2')]);
	});

	test('prices that swap places stay with their products', () => {
		const shop = (a, b) => `Valve\n\n$${a}\n\nSensor\n\n$${b}`;
		expect(diff(shop(10, 20), shop(20, 10)).markdown).toBe(
			'- Valve: ~~$10~~ **$20**\n- Sensor: ~~$20~~ **$10**',
		);
	});

	test('noise is in no list, and is not marked beside a real change', () => {
		const text = (n, price) => `${n} views\n\nOnly $${price} · updated ${n} hours ago`;
		expect(diff(text(3, 10), text(4, 9))).toEqual({
			added: ['Only $9 · updated 4 hours ago'],
			removed: ['Only $10 · updated 3 hours ago'],
			markdown: '- Only ~~$10~~ **$9** · updated 4 hours ago',
		});
	});

	test('a link that leads elsewhere shows its addresses', () => {
		expect(edit('Get the [manual](https://x.example/v1.pdf)', 'v1', 'v2').markdown).toBe(
			'- Get the ~~https://x.example/v1.pdf~~ **https://x.example/v2.pdf** manual',
		);
	});

	test('Chinese is marked by character', () => {
		expect(edit('本店每天九点开门。', '九', '十').markdown).toBe(
			'- 本店每天 ~~九~~ **十** 点开门。',
		);
	});

	test("a page's text stays text, and calls nobody", () => {
		const { markdown } = diff('Hello', 'Hello @everyone \\<!channel> \\[a\\](b) \\*now\\*');
		expect(markdown).toBe('- Hello **@\u2060everyone <\u2060!channel> [a\\](b) \\*now\\***');
	});

	test('a long paragraph is cut around its change, and a rewrite is counted', () => {
		const words = Array.from({ length: 200 }, (_, n) => `w${n}`).join(' ');
		expect(edit(words, 'w100', 'new').markdown).toMatch(
			/^- … w92 .* ~~w100~~ \*\*new\*\* .* w108 …$/,
		);
		const page = (word) => Array.from({ length: 5000 }, (_, n) => `${word} ${n}`).join('\n\n');
		const { added, markdown } = diff(page('Old line'), page('New line'));
		expect(added).toHaveLength(5000);
		expect(markdown.length).toBeLessThanOrEqual(1500);
		expect(markdown).toMatch(/\n- … and 49\d\d more changes$/);
	});

	test('what was there, less what went, plus what came, is what is there', () => {
		const blocks = fc.array(fc.constantFrom('Alpha', 'Bravo one', '$1', '$2', '## Head', '- item'));
		const property = fc.property(blocks, blocks, (before, after) => {
			const { added, removed, markdown } = diff(before.join('\n\n'), after.join('\n\n'));
			expect([...before, ...added].sort()).toEqual([...after, ...removed].sort());
			expect(markdown === '').toBe(String(before) === String(after));
		});
		fc.assert(property, { seed: 1, numRuns: 300 });
	});
});

describe('records', () => {
	const product = (name, amount) => ({ name, price: { amount, currency: 'EUR' } });

	test('have their values before and after, wherever they now stand', () => {
		const { records: found, markdown } = records(
			[product('Valve', 24.9), product('Hose', 5), product('Pump', 80)],
			[product('Pump', 80), product('Timer', 5), product('Valve', 19.9)],
		);
		expect(found).toEqual({
			added: [product('Timer', 5)],
			removed: [product('Hose', 5)],
			changed: [
				{
					record: product('Valve', 19.9),
					fields: {
						price: { before: product('', 24.9).price, after: product('', 19.9).price },
					},
				},
			],
		});
		expect(markdown.split('\n')).toEqual([
			'- Valve: price ~~24.90~~ **19.90** EUR',
			'- **Timer, 5 EUR**',
			'- ~~Hose, 5 EUR~~',
		]);
	});

	test('are followed through a new name by their ID', () => {
		const { changed } = records(
			[
				{ name: 'Valve', sku: 1 },
				{ name: 'Pump', sku: 2 },
			],
			[
				{ name: 'Water valve', sku: 1 },
				{ name: 'Pump', sku: 2 },
			],
		).records;
		expect(changed[0].fields).toEqual({ name: { before: 'Valve', after: 'Water valve' } });
	});

	test('that share a name are told apart by their other fields', () => {
		const sizes = (large) => [
			{ name: 'Pot', size: 'S', price: 3 },
			{ name: 'Pot', size: 'L', price: large },
		];
		expect(records(sizes(5), sizes(6).reverse()).records.changed).toEqual([
			{ record: sizes(6)[1], fields: { price: { before: 5, after: 6 } } },
		]);
	});

	test('a lone record is the same record, whatever changed', () => {
		expect(records([{ price: 1 }], [{ price: null }]).records.changed).toHaveLength(1);
	});
});
