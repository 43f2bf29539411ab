import fc from 'fast-check';
import { composeContent } from '../../src/scrape/content';
import { convertPage } from '../../src/scrape/convert';
import { chunkItems, pageItem } from '../../src/scrape/item';
import { checkOptions } from '../../src/scrape/job';
import { PAGE_ATTRIBUTE } from '../../src/page/blocks/page-numbers';
import { countTokens } from '../../src/chunks/tokens';
import { chunkOptions } from '../../src/options/chunks';
import { contentOptions } from '../../src/options/content';
import { resolveOptions } from '../../src/options/definition';
import { readPage } from '../../src/page/page';
import { LANGUAGES, repeat, URL } from '../fit/pages';

function compose(html, given = {}, url = URL) {
	const options = resolveOptions(contentOptions, { pruning: false, ...given });
	return composeContent(readPage(html, url, options), [], options, {
		...options,
		...resolveOptions(chunkOptions, given),
		asParts: given.asParts,
	});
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
	expect(found[1].text).toBe(`Guide > Water > Hoses\n\n${sentences(20, 'b').trim()}`);
	expect(found[1].tokens).toBe(countTokens(found[1].text));
	expect(found[1].id).toMatch(/^[\da-f]{8}-[\da-f]{4}-5[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
});

test('the id of a given chunk never changes, since stores hold it', () => {
	expect(chunks('<h1>Limits</h1><p>12 requests per day.</p>')[0].id).toBe(
		'dd815c28-95a0-5745-b3e7-c4c8826cc866',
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
			before.filter(({ text }) => text.includes('Part 3\n')),
		);
	}
});

test('a long paragraph is cut between sentences, and each piece opens with its heading', () => {
	const found = texts(section('a', 60), { chunkTokens: 100 });
	expect(found.length).toBeGreaterThan(5);
	for (const text of found) expect(text).toMatch(/^Part a\n\nBed a .*morning\.$/);
});

test('a heading is not left alone before a paragraph that just fills a chunk', () => {
	const chunkTokens = countTokens(sentences(10, 'a').trim());
	expect(texts(section('a', 10), { chunkTokens })[0]).toMatch(/^Part a\n\nBed a/);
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
	['one paragraph', `<p>${sentences(80, 'a')}</p>`],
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
				const all = Array.from({ length: count }, (_, n) => `w${n}`);
				expect(new Set(words).size).toBe(count);
				const plain = compose(html, { chunkTokens, asParts: true }).chunks;
				expect(plain.flatMap(({ text }) => text.match(/w\d+/g) ?? [])).toEqual(all);
			},
		),
		{ seed: 7, numRuns: 150 },
	);
});

describe('the opening line', () => {
	test('has the title, also where no heading shows it', () => {
		const html = `<title>Garden manual</title>${section('a', 20)}${section('b', 20)}`;
		expect(texts(html).map((text) => text.split('\n')[0])).toEqual([
			'Garden manual > Part a',
			'Garden manual > Part b',
		]);
	});

	test('names the term whose long definition goes on', () => {
		const html = `<h1>API</h1><dl><dt>class Pump(rate, head)</dt><dd>${repeat(6, (n) => `<p>${sentences(5, n)}</p>`)}</dd></dl>`;
		const [first, ...others] = chunks(html, { chunkTokens: 150 });
		expect(first.text).toMatch(/^API\n\nclass Pump\(rate, head\)\n\nBed 0/);
		expect(others.at(-1)).toMatchObject({
			text: expect.stringMatching(/^API > class Pump\n\nBed/),
			headings: ['API'],
		});
	});

	test('stays text, and gives up its outer headings in a small chunk', () => {
		expect(texts('<h1># a &lt;b&gt;</h1><p>Text.</p>')).toEqual(['\\# a \\<b>\n\nText.']);
		const html = `<h1>Guide</h1><h2>${sentences(2, 'x')}</h2><h3>Hoses</h3><p>${sentences(9, 'a')}</p>`;
		expect(texts(html, { chunkTokens: 50 }).at(-1)).toMatch(/^Guide > Hoses\n/);
	});
});

test('links and images leave their words and no address, unless asked to', () => {
	const html = '<p>See <a href="/pumps">the pumps</a>. <img src="/p.png" alt="A pump"></p>';
	expect(texts(html)).toEqual(['See the pumps. A pump']);
	expect(texts(html, { chunkLinks: true })[0]).toMatch(/\(https:.*\/pumps\).*\(https:.*p\.png\)/);
});

describe('source_url', () => {
	const body = `<p>${sentences(20, 'a')}</p>`;
	const sourceOf = (html, url = 'https://example.com/a#top') =>
		chunks(`<h1>Guide</h1>${body}${html}`, {}, url).at(-1).source_url;

	test.each([
		`<h2 id="x">X</h2>${body}`,
		`<h2><span id="x">X</span></h2>${body}`,
		`<h2><a name="x"></a>X</h2>${body}`,
		`<a name="x"></a>\n<h2>X</h2>${body}`,
		`<section id="x"><span id="id1"></span><h2>X</h2>${body}</section>`,
		`<h2 id="y">Y</h2><p>It has one function:</p><dl><dt id="x">x()</dt><dd>${body}</dd></dl>`,
		`<h2 id="x">X</h2><div class="note"><h3 id="y">Note</h3>${body}</div>${body}${body}`,
		`<h2 id="x">X</h2>${body}<h3>Without an anchor</h3>${body}`,
		`<h2 id="y">Y</h2><dl><dt>a()</dt><dd>${body}</dd><dt id="x">x()</dt><dd>${body}</dd></dl>`,
	])('leads to the section in case %#', (html) => {
		expect(sourceOf(html)).toBe('https://example.com/a#x');
	});

	test('has no anchor that would lead elsewhere', () => {
		expect(sourceOf(`<div id="x">${body}<h2>X</h2>${body}</div>`)).toBe('https://example.com/a');
		expect(sourceOf(`<p id="x">A</p><h2 id="x">X</h2>${body}`)).toBe('https://example.com/a');
		expect(sourceOf(body, null)).toBeNull();
	});

	test('keeps a hash route, which is also part of the id', () => {
		const url = 'https://example.com/#/guide';
		expect(sourceOf(`<h2 id="x">X</h2>${body}`, url)).toBe(url);
		expect(sourceOf(`<h2 id="x"><a href="#/guide?id=x">X</a></h2>${body}`, url)).toBe(
			`${url}?id=x`,
		);
		const ids = ['', '#top', '#/a', '#!/a'].map((end) => chunks(body, {}, URL + end)[0].id);
		expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 3]);
	});
});

test.each([
	[
		'a signature',
		(n) =>
			`<dl><dt>lead${n}(a)</dt><dt>lead${n}(a, b)</dt><dd><p>follow${n} $</p><p>$</p></dd></dl>`,
	],
	['a signature in code', (n) => `<h3>f</h3><pre>fn lead${n}()</pre><p>follow${n} $</p>`],
	['a question', (n) => `<p>What is lead${n}?</p><p>follow${n} $</p>`],
	['a folded question', (n) => `<details><summary>lead${n}</summary><p>follow${n} $</p></details>`],
	['a bold term', (n) => `<p><b>lead${n}</b></p><p>follow${n} $</p>`],
	[
		'a lead-in to code',
		(n) => `<p>$ Call lead${n}:</p><pre>follow${n}\n${repeat(n * 3, () => 'go();\n')}</pre>`,
	],
	['a lead-in to a list', (n) => `<p>Take lead${n}:</p><ul><li>follow${n} $<li>$</ul>`],
	[
		'a lead-in to a table',
		(n) =>
			`<p>All lead${n} rates:</p><table><tr><th>Zone<th>Rate<tr><td>follow${n}<td>1${repeat(n * 9, (row) => `<tr><td>${row}<td>2`)}</table>`,
	],
])('%s stays with what follows it', (_, entry) => {
	const html = repeat(25, (n) => entry(n).replaceAll('$', sentences(1 + ((n * 7) % 16), n)));
	const found = texts(html, { chunkTokens: 120 });
	for (let n = 0; n < 25; n++) {
		const text = found.find((text) => new RegExp(`lead${n}\\b`).test(text));
		expect(text).toContain(`follow${n}`);
	}
});

describe('ids', () => {
	const WORDS = 'water bed hose pump valve morning litres soil seed drip'.split(' ');
	const changed = (before, after, given) => {
		const known = new Set(chunks(before, given).map(({ id }) => id));
		return chunks(after, given).filter(({ id }) => !known.has(id)).length;
	};
	const sentence = fc
		.array(fc.constantFrom(...WORDS, 'and,'), { minLength: 3, maxLength: 14 })
		.map((words) => `The ${words.join(' ')} ends.`);
	const prose = fc.array(sentence, { minLength: 1, maxLength: 12 }).map((all) => all.join(' '));
	const shape = fc.constantFrom(
		...Array(4).fill('<p>$</p>'),
		'<h2>Part #</h2><p>$</p>',
		'<h3>Step #</h3><p>$</p>',
		'<dl><dt>f#()</dt><dd>$</dd></dl>',
		'<ul><li>$<li>$</ul>',
		'<p>Run:</p><pre>$\n$</pre>',
	);

	test('a word added, changed or removed gives at most two new chunks', () => {
		const page = fc.array(fc.tuple(shape, prose), { minLength: 10, maxLength: 30, size: 'max' });
		const edit = fc.constantFrom('', ' trellis', ' $& thoroughly');
		fc.assert(
			fc.property(page, fc.nat(), edit, (parts, place, replacement) => {
				const html = parts
					.map(([tags, text], n) => tags.replace('#', n).replaceAll('$', text))
					.join('');
				const words = [...html.matchAll(new RegExp(` (${WORDS.join('|')})`, 'g'))];
				const { index } = words[place % words.length];
				const edited = html.slice(0, index) + html.slice(index).replace(/^ \w+/, replacement);
				expect(changed(html, edited, { chunkTokens: 150 })).toBeLessThanOrEqual(2);
			}),
			{ seed: 3, numRuns: 150 },
		);
	});

	test('a paragraph added to a long text moves only the cuts near it', () => {
		const paragraphs = fc.sample(prose, { seed: 5, numRuns: 300 }).map((text) => `<p>${text}</p>`);
		const html = paragraphs.join('');
		expect(chunks(html).length).toBeGreaterThan(40);
		expect(changed(html, `<p>${sentences(5, 'x')}</p>${html}`)).toBeLessThanOrEqual(6);
	});

	test('do not depend on the position', () => {
		const html = repeat(5, (n) => section(n, 20));
		const [before, after] = [html, section('new', 20) + html].map((page) => chunks(page).at(-1));
		expect(after).toEqual({ ...before, position: 6 });
	});
});

test('a chunk of a document names its page, and its item has the warnings of the file', () => {
	const html = repeat(3, (n) => `<p ${PAGE_ATTRIBUTE}="${n + 1}">Bed ${n} is dry.</p>`);
	const options = checkOptions({ pruning: false });
	const page = readPage(html, 'https://example.com/a.pdf', options, { paged: true });
	const job = { options, text: 'chunks' };
	const conversion = convertPage(page, job, ['Page 4 is a scan.']);
	expect(chunkItems(pageItem({}, conversion, job), conversion.chunks)).toMatchObject(
		[1, 2, 3].map((number) => ({
			page: number,
			position: number,
			source_url: `https://example.com/a.pdf#page=${number}`,
			warnings: ['Page 4 is a scan.'],
		})),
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
