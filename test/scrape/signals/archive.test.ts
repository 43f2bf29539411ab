import { readPage } from '../../../src/page/page';
import { convertPage } from '../../../src/scrape/convert';
import { jobOf } from '../../support/crawler';

const range = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('');
const SENTENCE =
	'Beans want a warm bed, steady water and something to climb, and they repay it within ten weeks. ';
const list = (count) =>
	`<ul>${range(count, (at) => `<li><a href="/post-${at}">Post ${at}</a> 3 May 2030</li>`)}</ul>`;
const teasers = (count, text = SENTENCE, tag = 'div') =>
	range(
		count,
		(at) => `<${tag}><h2><a href="/post-${at}">Post ${at}</a></h2><p>${text}</p></${tag}>`,
	);

function isArchive(path, body, title = 'Garden') {
	const html = `<title>${title}</title><nav><a href="/">Home</a></nav><main><h1>${title}</h1>${body}</main><footer><p>${SENTENCE}</p></footer>`;
	const job = { ...jobOf(), signals: { images: false } };
	return convertPage(readPage(html, `https://a.test${path}`, job.options), job).signals.isArchive;
}

test.each([
	['teasers', '/news', teasers(4)],
	[
		'teasers in flat markup',
		'/news',
		range(4, (at) => `<h2><a href="/p${at}">Post ${at}</a></h2><p>${SENTENCE}</p>`),
	],
	['whole posts under linked titles', '/news', teasers(3, SENTENCE.repeat(20), 'article')],
	['a bare list of links', '/etichette/fagioli', list(5)],
	[
		'a tag with one post',
		'/tag/beans',
		`<p>1 post tagged beans</p>${teasers(1, SENTENCE, 'article')}`,
	],
	[
		'30,000 links in one paragraph',
		'/names',
		`<p>${range(30_000, (at) => `<a href="/n${at}">Name ${at}</a> `)}</p>`,
	],
	['a month', '/2030/05/', list(2)],
	['page 2', '/blog/page/2', teasers(2, SENTENCE.repeat(9))],
	[
		'a search form',
		'/search',
		'<p>Searching for several words shows the pages that have all of them.</p><form><input name="q"></form>',
	],
	[
		'a source listing',
		'/_modules/beans.html',
		`<pre>${'def sow(depth):\n    pass\n'.repeat(30)}</pre>`,
	],
	[
		'a page for one picture',
		'/post/photo/',
		'<article><img src="/a.png"><p>In <a href="/post/">Post</a></p></article>',
	],
])('%s is an archive', (_, path, body) => {
	expect(isArchive(path, body)).toBe(true);
});

test.each([
	["a chapter's opening", '/chapter', `<p>${SENTENCE}</p>${list(12)}`],
	[
		'a chapter that only lists its pages',
		'/chapter',
		`${list(4)}<nav><a rel="next" href="/post-0">Next</a></nav>`,
	],
	[
		'a category with a text of its own',
		'/category/beans',
		`<p>${SENTENCE.repeat(2)}</p>${teasers(5)}`,
	],
	['a short page with a fact', '/contact', `<p>Phone 555 0100</p>${list(3)}`],
	["a day's figures", '/rates/2031/03/05/', '<p>1.08 dollars.</p><a href="../06/">Next day</a>'],
	[
		"a comic's page",
		'/comic/page/3',
		'<img src="3.png"><p><a href="2">Back</a> <a href="4">On</a></p>',
	],
	['a page about tags', '/docs/tags', `<p>A tag is a word.</p>`],
	[
		'a list of files',
		'/downloads',
		range(5, (at) => `<p><a href="/f${at}.pdf">File ${at}</a></p>`),
	],
	[
		'a list of other sites',
		'/links',
		range(5, (at) => `<p><a href="https://b.test/${at}">Site ${at}</a></p>`),
	],
	['reviews under linked titles', '/best-beans', teasers(5, SENTENCE.repeat(8))],
	[
		'the second page of a thread',
		'/thread?start=20',
		range(
			5,
			(at) => `<div><h3><a href="/thread?p=${at}">Re: Beans</a></h3><p>${SENTENCE}</p></div>`,
		),
	],
	[
		"a thread whose posts stand under their authors' names",
		'/topic/7?page=2',
		range(
			4,
			(at) =>
				`<article><h3><a href="/profile/${at}">Grower ${at}</a></h3><p>${SENTENCE}</p></article>`,
		),
	],
	[
		'a table of facts',
		'/kinds',
		`<table><tr><th>Kind<th>Days</tr>${range(12, (at) => `<tr><td><a href="/k${at}">Kind ${at}</a><td>${60 + at} days in full sun</tr>`)}</table>`,
	],
	['a product without a description', '/sencha', `<form><p>€12.90</p></form>${teasers(4)}`],
	[
		'a photo above related ones',
		'/sunset',
		`<p><img src="/sunset.jpg" alt="Sunset"></p>${list(4)}`,
	],
	[
		'a post with a link in each paragraph',
		'/archives/12',
		range(3, (at) => `<p>${SENTENCE} See <a href="/post-${at}">this</a>.</p>`),
	],
	[
		"replies that begin with their authors' names",
		'/topic/7?page=2',
		range(4, (at) => `<p><a href="/users/${at}">Grower ${at}</a> ${SENTENCE}</p>`),
	],
	['an example with its explanation', '/src/beans', `<p>${SENTENCE}</p><pre>sow(3)</pre>`],
])('%s is content', (_, path, body) => {
	expect(isArchive(path, body)).toBe(false);
});
