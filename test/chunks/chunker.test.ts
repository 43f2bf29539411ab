import fc from 'fast-check';
import { composeContent } from '../../src/scrape/content';
import { countTokens } from '../../src/chunks/tokens';
import { chunkOptions } from '../../src/options/chunks';
import { contentOptions } from '../../src/options/content';
import { resolveOptions } from '../../src/options/definition';
import { readPage } from '../../src/page/page';
import { LANGUAGES, repeat, URL } from '../fit/pages';

function compose(html, given = {}, url = URL) {
	const options = resolveOptions(contentOptions, { pruning: false, ...given });
	return composeContent(
		readPage(html, url, options),
		[],
		options,
		resolveOptions(chunkOptions, given),
	);
}
const chunks = (...args) => compose(...args).chunks;
const texts = (...args) => chunks(...args).map(({ text }) => text);
const sentences = (count, name) =>
	repeat(count, (n) => `Bed ${name} needs ${n} litres each morning. `);
const section = (name, count) => `<h2>Part ${name}</h2><p>${sentences(count, name)}</p>`;
const unspaced = (text) => text.replace(/\s/g, '');

test('a chunk has its text, its path of headings, its token count and a UUID', () => {
	const html = `<h1>Guide</h1><h2>Water</h2><p>${sentences(20, 'a')}</p><h3>Hoses</h3><p>${sentences(20, 'b')}</p>${section('c', 20)}`;
	const found = chunks(html);
	expect(found.map(({ headings }) => headings)).toEqual([
		['Guide', 'Water'],
		['Guide', 'Water', 'Hoses'],
		['Guide', 'Part c'],
	]);
	expect(found[1].text).toBe(`### Hoses\n\n${sentences(20, 'b').trim()}`);
	expect(found[1].tokens).toBe(countTokens(found[1].text));
	expect(found[1].id).toMatch(/^[\da-f]{8}-[\da-f]{4}-5[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
});

test('the id of a given chunk never changes, since stores hold it', () => {
	expect(chunks('<h1>Limits</h1><p>12 requests per day.</p>')[0].id).toBe(
		'fa22896b-d8e1-5d38-b72f-b848ec533393',
	);
});

test('small sections merge, under the headings that they share', () => {
	const found = chunks(`<h1>Guide</h1>${repeat(8, (n) => section(n, 1))}`);
	expect(found).toHaveLength(1);
	expect(found[0].headings).toEqual(['Guide']);
});

test('ids differ for repeated text and between pages', () => {
	const html = repeat(5, () => section('a', 20));
	const ids = [URL, `${URL}/2`].flatMap((url) => chunks(html, {}, url).map(({ id }) => id));
	expect(new Set(ids).size).toBe(10);
});

test.each([
	['large', 12, 20],
	['small', 200, 2],
])('an edit in one of many %s sections changes only the ids around it', (_, count, length) => {
	const page = (extra) => repeat(count, (n) => section(n, n === 3 ? length + extra : length));
	const before = chunks(page(0));
	for (const extra of [1, 3, 80]) {
		const ids = new Set(chunks(page(extra)).map(({ id }) => id));
		expect(before.filter(({ id }) => !ids.has(id))).toEqual(
			before.filter(({ text }) => text.includes('## Part 3\n')),
		);
	}
});

test('a long paragraph is cut between sentences, and keeps its heading on the first piece', () => {
	const found = texts(section('a', 60), { chunkTokens: 100 });
	expect(found[0]).toMatch(/^## Part a\n\nBed a/);
	for (const text of found.slice(1)) expect(text).toMatch(/^Bed a .*morning\.$/);
});

test('a heading is not left alone before a paragraph that just fills a chunk', () => {
	const chunkTokens = countTokens(sentences(10, 'a').trim());
	expect(texts(section('a', 10), { chunkTokens })[0]).toMatch(/^## Part a\n\nBed a/);
});

test('code that fits a chunk is not split, and longer code repeats its fence', () => {
	const code = (lines) => repeat(lines, (n) => `\n  open(${n});`);
	const page = (lines) =>
		`<p>${sentences(8, 'a')}</p><pre><code class="language-js">start();${code(lines)}</code></pre>`;
	expect(texts(page(12), { chunkTokens: 100 })[1]).toBe(`\`\`\`js\nstart();${code(12)}\n\`\`\``);
	const bodies = texts(page(200), { chunkTokens: 100 })
		.slice(1)
		.map((text) => /^```js\n([^`]*)\n```$/.exec(text)[1]);
	expect(bodies.join('\n')).toBe(`start();${code(200)}`);
});

test('a long table repeats its header, and an overlong row stays in its columns', () => {
	const rows = repeat(
		60,
		(n) => `<tr><td>bed${n}</td><td>${n === 30 ? sentences(40, 'x') : n}</td></tr>`,
	);
	const found = texts(
		`<ul><li><table><tr><th>Bed</th><th>Litres</th></tr>${rows}</table></li></ul>`,
		{ chunkTokens: 100 },
	);
	for (const text of found)
		expect(text).toMatch(/^\| Bed \| Litres \|\n\| -+ \| -+ \|(\n\| bed\d+ \| [^|]+ \|)+$/);
	expect(new Set(found.join().match(/bed\d+/g)).size).toBe(60);
	expect(found.join().match(/each morning/g)).toHaveLength(40);
});

test('a list keeps its numbers across chunks', () => {
	const found = texts(`<ol>${repeat(60, (n) => `<li>Step ${n + 1}</li>`)}</ol>`, {
		chunkTokens: 50,
	});
	expect(found.join('\n')).toBe(repeat(60, (n) => `${n + 1}. Step ${n + 1}\n`).trim());
});

test.each([
	['one paragraph', section('a', 80)],
	['many paragraphs', repeat(20, (n) => `<p>${sentences(4, n)}</p>`)],
])('with overlap, each chunk of %s starts with the end of the one before', (_, html) => {
	const found = chunks(html, { chunkTokens: 100, chunkOverlap: 25 });
	expect(found.length).toBeGreaterThan(5);
	found.slice(1).forEach(({ text, tokens }, at) => {
		const repeated = text.split('\n\n')[0];
		expect(found[at].text.endsWith(repeated)).toBe(true);
		expect(countTokens(repeated)).toBeLessThanOrEqual(25);
		expect(tokens).toBeLessThanOrEqual(100);
	});
});

test.each([
	['special tokens', 'a <|endoftext|> b '.repeat(500)],
	['a megabyte without spaces', 'x7Qz'.repeat(250_000)],
	['Japanese', LANGUAGES.Japanese.first.repeat(200)],
	['emoji', '🌱'.repeat(3000)],
])('text of %s is cut to the budget with nothing lost', (_, text) => {
	const { chunks: found, content } = compose(`<p>${text.replaceAll('<', '&lt;')}</p>`);
	expect(found.every(({ text, tokens }) => tokens <= 500 && text.isWellFormed())).toBe(true);
	expect(unspaced(found.map(({ text }) => text).join('')) === unspaced(content.fit_markdown)).toBe(
		true,
	);
});

test('whatever the page, every chunk is within the budget and every word is there, in order', () => {
	const length = fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 150 }));
	const shape = fc.constantFrom(
		'<p>$</p>',
		'<h2>$</h2>',
		'<h3>$</h3>',
		'<pre>$</pre>',
		'<ul><li>$<ol><li>$</ol></ul>',
		'<blockquote>$</blockquote>',
		'<p><a href="/a">$</a></p>',
	);
	fc.assert(
		fc.property(
			fc.array(fc.tuple(shape, length), { maxLength: 15 }),
			fc.integer({ min: 16, max: 300 }),
			fc.constantFrom(0, 30),
			(parts, chunkTokens, chunkOverlap) => {
				let count = 0;
				const html = parts
					.map(([tags, words]) => tags.replace(/\$/g, () => repeat(words, () => `w${count++} `)))
					.join('');
				const found = chunks(html, { chunkTokens, chunkOverlap });
				for (const { text } of found) expect(countTokens(text)).toBeLessThanOrEqual(chunkTokens);
				const words = found.flatMap(({ text }) => text.match(/w\d+/g) ?? []);
				expect(chunkOverlap ? [...new Set(words)] : words).toEqual(
					Array.from({ length: count }, (_, n) => `w${n}`),
				);
			},
		),
		{ seed: 7, numRuns: 150 },
	);
});

describe('with required phrases', () => {
	const html =
		'<main><h1>Limits</h1><p>12 requests per day.</p></main><footer>Closed on Sundays.</footer>';

	test('chunks come from the accepted version', () => {
		expect(texts(html, { pruning: true, requiredPhrases: ['12 requests'] })[0]).not.toContain(
			'Sundays',
		);
		expect(texts(html, { pruning: true, requiredPhrases: ['Closed on Sundays'] })[0]).toContain(
			'Sundays',
		);
	});

	test('a missing one fails the page, which keeps what was read and has no chunks', () => {
		expect(compose(html, { requiredPhrases: ['20 requests'] })).toMatchObject({
			problem: { code: 'content_missing', message: expect.stringContaining('"20 requests"') },
			content: { fit_markdown: expect.stringContaining('12 requests') },
			chunks: [],
		});
	});
});
