import { convert, fit, LANGUAGES, repeat, SURROUNDINGS, themed } from '../pages';

const WORDING = {
	English: ['Read also:', 'More stories', 'Comments'],
	Spanish: ['Lee también:', 'Te puede interesar', 'Comentarios'],
	Russian: ['Читайте также:', 'Другие новости', 'Комментарии'],
	German: ['Lesen Sie auch:', 'Mehr zum Thema', 'Kommentare'],
	Japanese: ['関連記事：', 'おすすめ記事', 'コメント'],
};
const FRAMES = Object.entries({
	'a bare page': SURROUNDINGS['a bare page'],
	'a themed page': themed,
});
const whole = (content) => convert(content).raw_markdown;

function story({ title, first, second, caveat }, { top = '', middle = '', end = '' } = {}) {
	return `<h1>${title}</h1>${top}<p>${first}</p><p>${second}</p>${middle}
		<p>${second} ${first}</p><p>${caveat}</p>${end}`;
}

describe.each(FRAMES)('on %s', (_, surround) => {
	describe.each(Object.entries(LANGUAGES))('a story in %s', (language, text) => {
		const [also, more, comments] = WORDING[language];
		const link = (n) => `<a href="/news/${n}">${text.title}: ${text.items.join(', ')} ${n}</a>`;
		const remarks = (name) =>
			repeat(3, (n) => `<div class="${name}"><b>reader${n}</b><p>${n} ${text.second}</p></div>`);

		test.each([
			['line that leads to another story', { middle: `<p><b>${also}</b> ${link(1)}</p>` }],
			[
				'unnamed share links',
				{
					end: '<ul><li><a href="https://social.example/sharer.php?u=1">Social</a><li><a href="mailto:?body=1">Mail</a></ul>',
				},
			],
			[
				'unnamed related links',
				{ end: `<h2>${more}</h2><ul>${repeat(3, (n) => `<li>${link(n)}`)}</ul>` },
			],
			[
				'related teasers',
				{
					end: `<div class="related">${repeat(2, (n) => `<div><h3>${link(n)}</h3><p>${text.first}</p></div>`)}</div>`,
				},
			],
			[
				'comments',
				{ end: `<section id="comments"><h2>${comments}</h2>${remarks('comment')}</section>` },
			],
			['unnamed comments', { end: `<section><h2>3 ${comments}</h2>${remarks('row')}</section>` }],
			[
				'comments under a bold label',
				{ end: `<div><b>${comments} (3)</b>${remarks('row')}</div>` },
			],
		])('loses its %s', (_, parts) => {
			expect(fit(surround(story(text, parts)))).toBe(whole(story(text)));
		});
	});

	const { English } = LANGUAGES;
	const { first } = English;

	test.each([
		['a listing in a toolbar', '<div class="code-toolbar"><pre><code>vent</code></pre></div>'],
		[
			"a quote's source",
			'<blockquote><p>Air it.</p><footer><cite>Almanac</cite></footer></blockquote>',
		],
		['a labelled value', '<div><label>Width</label> <span>4 m</span></div>'],
		['a remark in an aside', '<aside>Unplug it first.</aside>'],
		['a section on sharing', `<div class="social-login"><h2>Sign in</h2><p>${first}</p></div>`],
		[
			"a table's caption",
			'<figure><table><tr><th>Bed<th>Size<tr><td>1<td>2</table><figcaption>Not to scale.</figcaption></figure>',
		],
		['a dated fact', '<p><time>12 March 2024</time> Closed all day.</p>'],
		['a section on comments in code', `<h2>Comments</h2><p>${first}</p><pre># note</pre>`],
	])('a story keeps %s', (_, middle) => {
		const content = story(English, { middle });
		expect(fit(surround(content))).toBe(whole(content));
	});
});

test.each([
	[
		'status codes',
		'<h2>Response 200</h2><p>It worked.</p><h2>404 response</h2><p>No such vent.</p>',
	],
	[
		'tags and comments',
		'<div id="tags"><h2>Tags</h2><p>Up to five.</p></div><div id="comments"><h2>Comments</h2><p>Read only.</p><pre>GET /comments</pre></div>',
	],
])('a manual keeps its last sections on %s', (_, end) => {
	const content = story(LANGUAGES.English, { end });
	expect(fit(SURROUNDINGS['a bare page'](content))).toBe(whole(content));
});

test('a thread that opens with a long post keeps every post and name', () => {
	const { first, second } = LANGUAGES.English;
	const content = `<h1>Stuck vent</h1>${repeat(
		4,
		(n) =>
			`<article class="post"><div class="author">grower${n}</div><p>${n} ${first}</p>${n ? '' : `<p>${second}</p>`}</article>`,
	)}`;
	expect(fit(SURROUNDINGS['a bare page'](content))).toBe(whole(content));
});

describe('a feed without names or a heading', () => {
	const { first, second } = LANGUAGES.English;
	const feed = [
		'Council votes to close the old library on Mill Street after a long debate',
		'Farmers warn that the dry summer will push up the price of bread this year',
		'School choir wins national prize for the third time in five years running',
		'Police ask drivers to avoid the ring road while the bridge is repaired',
	]
		.map(
			(headline, n) =>
				`<div><a href="/n/${n}">${headline}</a><p>${headline}, officials said, and more is expected later in the week.</p></div>`,
		)
		.join('');
	const surround = SURROUNDINGS['a page of plain divs'];

	test('goes after a short dated story', () => {
		const markdown = fit(
			surround(
				`<h1>Vents</h1><div>12.03.2026 10:15</div><div><p>${first}</p><p>${second}</p></div><div>${feed}</div>`,
			),
		);
		expect(markdown).toContain(second);
		expect(markdown).not.toContain('officials');
	});

	test('stays after an introduction', () => {
		expect(
			fit(surround(`<h1>News</h1><p>${first}</p><div>${feed}</div>`)).match(/officials/g),
		).toHaveLength(4);
	});
});

test('a discussion keeps replies that are named as comments', () => {
	const { first, second } = LANGUAGES.English;
	const replies = repeat(3, (n) => `<div class="comment"><p>Reply ${n}. ${first}</p></div>`);
	const html = `<div class="discussion"><h1>Stuck vent</h1><article><p>${first}</p><p>${second}</p></article><div class="comments">${replies}</div></div>`;
	expect(fit(themed(html)).match(/Reply/g)).toHaveLength(3);
});

test("a forum's posts keep their authors", () => {
	const { first } = LANGUAGES.English;
	const posts = repeat(
		4,
		(n) =>
			`<div class="post"><div><a class="username" href="/u/${n}">grower${n}</a></div><div><p>${n} ${first}</p></div></div>`,
	);
	const markdown = fit(themed(`<h1>Stuck vent</h1>${posts}`), {
		url: 'https://example.com/forum/12',
	});
	expect(markdown.match(/grower/g)).toHaveLength(4);
});
