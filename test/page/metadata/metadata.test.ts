import { convertHtml } from '../../../src';

const read = (html) => convertHtml(html, { url: 'https://www.greenhouse.example/news/frost' });
const jsonLd = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;

test('metadata has what the head declares, and each social tag under its own name', () => {
	const { metadata } = read(`<html lang="en_GB"><title> Late  frost | Greenhouse</title>
		<meta NAME="Description" content="Cover &amp; wait"><meta name="keywords" content="frost, beds">
		<link rel="canonical" href="/frost"><meta name="author" content="Ann Lee">
		<meta property="og:image" content="https://cdn.example/a.jpg"><meta name="twitter:card" content="summary">
		<meta property="article:published_time" content="2024-05-02T08:30:00+02:00">`);
	expect(metadata).toEqual({
		title: 'Late frost | Greenhouse',
		description: 'Cover & wait',
		keywords: 'frost, beds',
		language: 'en-GB',
		canonical: 'https://www.greenhouse.example/frost',
		author: 'Ann Lee',
		published: '2024-05-02T08:30:00+02:00',
		modified: null,
		'og:image': 'https://cdn.example/a.jpg',
		'twitter:card': 'summary',
		'article:published_time': '2024-05-02T08:30:00+02:00',
	});
});

test('a page that says nothing has an empty title and null in every field', () => {
	const { title, metadata } = read(
		'<svg><title>Icon</title></svg><link rel="canonical" href="javascript:x()"><p>Hi</p>',
	);
	expect(title).toBe('');
	expect(new Set(Object.values(metadata))).toEqual(new Set([null]));
});

test.each([
	['<title>Late frost | Some Paper</title><h1>Late frost</h1>', 'Late frost'],
	['<title>Late frost - what to do - Greenhouse</title>', 'Late frost - what to do'],
	['<title>Greenhouse » Late frost</title>', 'Late frost'],
	['<title>Late frost</title><h1>Welcome!</h1>', 'Late frost'],
	['<title>Greenhouse</title><h1>Late frost</h1>', 'Late frost'],
	[
		'<title>Late frost | Greenhouse</title><h1><a href="/">Greenhouse</a></h1><h2>Late frost</h2>',
		'Late frost',
	],
	['<aside><h1>Archive</h1></aside><main><h1>Late frost</h1></main>', 'Late frost'],
	['<title>遅霜の注意｜園芸新聞</title><h1>遅霜の注意</h1>', '遅霜の注意'],
])('the title of %s is "%s"', (html, title) => {
	expect(read(html).title).toBe(title);
});

test.each([
	[
		jsonLd({ '@type': 'NewsArticle', author: [{ name: 'Ann &amp; Bo' }, 'Cy Ray'] }),
		'Ann & Bo, Cy Ray',
	],
	[
		jsonLd({
			'@graph': [
				{ '@type': 'Article', author: { '@id': '#a' } },
				{ '@id': '#a', name: 'Ann Lee' },
			],
		}),
		'Ann Lee',
	],
	[
		'<script type="application/ld+json">{broken</script><meta name="author" content="Ann Lee">',
		'Ann Lee',
	],
	[
		'<meta name="author" content="Greenhouse"><h1>Frost</h1><p>By Ann Lee | 2 May 2024</p>',
		'Ann Lee',
	],
	['<h1>Frost</h1><p>Von <a rel="author" href="/ann">Ann Lee</a> am 2. Mai 2024</p>', 'Ann Lee'],
	['<meta property="article:author" content="https://social.example/ann">', null],
	['<h1>Frost</h1><p>By default, vents stay shut.</p>', null],
])('the author of %s is %s', (html, author) => {
	expect(read(html).metadata.author).toBe(author);
});

test.each([
	[
		jsonLd({ '@type': 'BlogPosting', datePublished: '2024-05-02', dateModified: 'June 3, 2024' }),
		'2024-05-02',
		'2024-06-03',
	],
	[
		'<h1>Frost</h1><p><time datetime="2024-05-02">Thursday</time></p><p>Updated 3 June 2024</p>',
		'2024-05-02',
		'2024-06-03',
	],
	['<html lang="ru"><h1>Заморозки</h1><p>2 мая 2024</p>', '2024-05-02', null],
	['<h1>Frost</h1><p>03/04/2024</p>', null, null],
	['<h1>Frost</h1><p>The last frost of that spring came on 2 May 1999.</p>', null, null],
	['<meta name="date" content="1970-01-01">', null, null],
])('the dates of %s are %s and %s', (html, published, modified) => {
	expect(read(html).metadata).toMatchObject({ published, modified });
});
