import { detectShell } from '../../../src/browser/detect/shell';
import { parseTree } from '../../../src/page/tree';

const verdict = (html) => detectShell(parseTree(html));

const BUNDLE = '<script src="/assets/main.4f1c.js"></script>';
const COUNTER =
	'<script async src="https://stats.example/analytics.js"></script><script>track("view")</script>';
const links = (count) =>
	Array.from({ length: count }, (_, n) => `<li><a href="/${n}">Department ${n}</a>`).join('');
const ABOUT = 'We have sold garden tools since 1952, and ship them all over the world. ';
const framed = (content, script = BUNDLE) =>
	`<header><a href="/">Shop</a><p>Free shipping over $50</p><nav><ul>${links(200)}</ul></nav></header>${content}<footer><p>${ABOUT.repeat(20)}</p></footer>${script}`;

test.each([
	['an empty React root', `<div id="root"></div>${BUNDLE}`],
	[
		'a request for JavaScript',
		`<noscript>You need to enable JavaScript.</noscript><div id="app"></div>${BUNDLE}`,
	],
	['an Angular root', `<app-root>Loading...</app-root>${BUNDLE}`],
	[
		'a logo and a spinner',
		`<div id="__next"><img src="logo.svg"><div class="spinner"></div></div>${BUNDLE}`,
	],
	['nothing but a script', '<script>location.replace("/en/")</script>'],
	['a full header and footer around an empty main', framed('<main></main>')],
	[
		'a heading over a notice',
		framed('<main><h1>Rakes</h1><div id="list">Loading products…</div></main>'),
	],
	['a full header and footer around an empty container', framed('<div id="listing"></div>')],
	['a notice in German', framed('<div>Inhalte werden geladen …</div>')],
	[
		'a shell inside a wrapper named after its sidebar',
		`<div class="has-sidebar"><div id="app"></div></div>${BUNDLE}`,
	],
	[
		'a shell under a cookie banner',
		`<div id="cookieBanner"><p>${ABOUT.repeat(15)}</p><button>OK</button></div><div id="root"></div>${BUNDLE}`,
	],
])('the content is plainly missing from %s', (_, html) => {
	expect(verdict(html)).toBe('missing');
});

test.each([
	[
		'an introduction over a notice',
		framed(`<main><p>${ABOUT.repeat(5)}</p><p>Loading…</p></main>`),
	],
	[
		'an introduction beside an empty app',
		`<h1>Prices</h1><p>${ABOUT}</p><div id="app"></div>${BUNDLE}`,
	],
	[
		'skeleton cards',
		framed(`<main><h1>Rakes</h1>${'<div class="card skeleton"></div>'.repeat(6)}</main>`),
	],
	[
		'a list that an inline script fills',
		`<h1>Jobs</h1><p>We are hiring.</p><ul id="jobs"></ul><script>fill(document.getElementById('jobs'))</script>`,
	],
	[
		'a table that a script file fills',
		`<h1>Rates</h1><table><thead><tr><th>Currency</thead><tbody></tbody></table>${BUNDLE}`,
	],
	[
		'a page that a script writes',
		'<h1>Quotes</h1><script>for (const q of data) document.write(q)</script>',
	],
	[
		'unmarked menus around an empty container',
		`<div><ul>${links(80)}</ul></div><div id="content"></div><div>${ABOUT}</div>${BUNDLE}`,
	],
	['a template', `<div><h1>Stock</h1><p>{{ item.name }}</p></div>${BUNDLE}`],
	['a frame of the same site', '<h1>Manual</h1><iframe src="/manual/body.html"></iframe>'],
	[
		'a web component',
		'<h1>Plans</h1><price-table></price-table><script>customElements.define("price-table", Table)</script>',
	],
	['a part that htmx loads', `<h1>News</h1><div hx-get="/news" hx-trigger="load"></div>${BUNDLE}`],
])('%s is doubtful', (_, html) => {
	expect(verdict(html)).toBe('doubtful');
});

test.each([
	['a short page without scripts', '<p>OK</p>'],
	[
		'a short page with a counter',
		`<h1>Contact</h1><p>Call 555 0100.</p><div id="fb-root"></div>${COUNTER}`,
	],
	['a short page in a full frame', framed('<main><h1>Hours</h1><p>Open 9 to 5.</p></main>')],
	[
		'a short page rendered on the server',
		`<div id="__next"><h1>Hours</h1><p>Open 9 to 5.</p></div>${BUNDLE}`,
	],
	[
		'a short page with a map and comments',
		`<h1>Find us</h1><p>12 Mill Lane, Leeds</p><div id="map"></div><div id="comments">Loading…</div>${BUNDLE}`,
	],
	['a list of links', `<h1>Index</h1><ul>${links(10)}</ul>${COUNTER}`],
	[
		'a login form',
		framed(
			'<main><form><label>Name <input name="user"></label><button>Log in</button></form></main>',
		),
	],
	['a video', framed('<main><iframe src="https://video.example/1"></iframe></main>')],
	[
		'a manual about cookies',
		`<div role="main"><section id="module-http.cookies"><h1>Cookies</h1><p>${ABOUT.repeat(15)}</p><button>Copy</button></section></div>${BUNDLE}`,
	],
	[
		'a cookie policy',
		framed(
			`<main><h1>Policy</h1><div class="cookie-policy"><p>${ABOUT.repeat(8)}</p></div></main>`,
		),
	],
	['a gallery', `<main>${'<img src="a.jpg">'.repeat(5)}</main>${COUNTER}`],
	[
		'an article in a wrapper named after its sidebar',
		`<main><div class="with-sidebar"><p>${ABOUT.repeat(8)}</p></div></main>${BUNDLE}`,
	],
	[
		'a page about loading',
		`<h1>Loading the dishwasher</h1><p>Plates go below.</p><pre>Loading...</pre>${COUNTER}`,
	],
	[
		'a thread inside noscript',
		`<div id="app"></div><noscript><p>${ABOUT.repeat(15)}</p></noscript>${BUNDLE}`,
	],
	[
		'an empty root with only data beside it',
		'<div id="root"></div><script type="application/ld+json">{}</script>',
	],
])('%s stays on HTTP', (_, html) => {
	expect(verdict(html)).toBe('complete');
});

test.each([
	["a restaurant's menu", '<main><div class="menu"><p>Soup, 4 euros</p></div></main>'],
	['a heading and a line', '<main><header><h1>Closed</h1><p>Back in May.</p></header></main>'],
	['a table of contents', `<main><nav><ul>${links(5)}</ul></nav></main>`],
])('a page that is only %s is never taken for an empty one', (_, content) => {
	expect(verdict(framed(content))).not.toBe('missing');
});

const inline = (code) => `<script>${code}</script>`;
const INTRO = '<h1>Notes</h1><p>A short introduction.</p>';

test.each([
	'Loading products',
	'Loading the article, please wait.',
	'Please wait while we fetch the article.',
	'Content will appear here.',
	'Hang tight, we are on it…',
	'Ladataan…',
	'Bitte warten',
	'正在加载，请稍候',
	'جارٍ التحميل...',
	'Inapakia...',
	'⏳',
	'<div class="spinner">Hetki vain</div>',
	'<div aria-busy="true">Getting things ready</div>',
	'<img src="/spinner.gif">',
	'<h1>News</h1><svg class="animate-spin"></svg>',
	'<h1>News</h1><progress></progress>',
	'<h1>News</h1><div class="grid"></div>',
	'<h1>Price</h1><span id="price"></span>',
])('a header and footer around %s go to the browser', (placeholder) => {
	expect(verdict(framed(`<main>${placeholder}</main>`))).not.toBe('complete');
});

test.each([
	[
		'replaces a text',
		`${INTRO}<p id="x">Old</p>${inline('document.getElementById(`x`).innerText = a')}`,
	],
	[
		'fills a list found by its tag',
		`${INTRO}<ul></ul>${inline('document.querySelector("ul").append(row)')}`,
	],
	[
		'fills an element by its global name',
		`${INTRO}<span id="out"></span>${inline('out.textContent = a')}`,
	],
	[
		'fills a list below a long introduction',
		`<h1>Shop</h1><p>${ABOUT.repeat(6)}</p><ul id="a"></ul>${inline('$("#a").html(rows)')}`,
	],
	[
		'fills a list with a name like a widget',
		`${INTRO}<ul id="top-stories"></ul>${inline('$("#top-stories").html(rows)')}`,
	],
	['appends to the body', INTRO + inline('document.body.appendChild(paragraph)')],
	['writes the page', INTRO + inline('document.write(text)')],
	['leads elsewhere', INTRO + inline('setTimeout(() => location.replace("/new"), 1000)')],
	[
		'defines a component around some text',
		`<my-card>Some slotted text</my-card>${inline('customElements.define("my-card", class { a() { this.attachShadow(b) } })')}`,
	],
	['has an app with only a phrase in it', `<div id="root">Sekunda</div>${BUNDLE}`],
	[
		'has an empty main part beside much other text',
		`<div><p>${ABOUT.repeat(15)}</p></div><main></main>${BUNDLE}`,
	],
	[
		'has an empty app between long unmarked menus',
		`<ul>${links(300)}</ul><div id="root"></div>${BUNDLE}`,
	],
	[
		'is asked for beside an empty container',
		`<noscript>This site needs JavaScript</noscript>${INTRO}<div></div>${BUNDLE}`,
	],
])('a page is doubtful whose script %s', (_, html) => {
	expect(verdict(html)).toBe('doubtful');
});

test.each([
	[
		'a login form that complains on submit',
		`<h1>Sign in</h1><form><input type="password"><p id="note"></p></form>${BUNDLE}`,
	],
	[
		'a button that writes when clicked',
		`${INTRO}<p id="out"></p>${inline('go.addEventListener("click", () => { tick(); out.textContent = 1; });')}`,
	],
	[
		'a year written by a script',
		`${INTRO}<span id="y"></span>${inline('y.textContent = new Date().getFullYear()')}`,
	],
	[
		'a script that brings in a counter',
		INTRO + inline('var s = make(); s.src = "/gtm.js"; document.body.appendChild(s)'),
	],
	[
		'a sentence about JavaScript',
		`<h1>Help</h1><p>Our checkout requires JavaScript.</p>${COUNTER}`,
	],
	['a line that trails off', `<h1>Shop</h1><p>Coming soon...</p>${COUNTER}`],
	['an anchor and a library', `${INTRO}<div id="end"></div><script src="/jquery.min.js"></script>`],
	[
		'an article beside an empty widget',
		`<div id="app"></div><article>${ABOUT.repeat(15)}</article>${BUNDLE}`,
	],
])('a page with %s stays on HTTP', (_, html) => {
	expect(verdict(html)).toBe('complete');
});

test('an app that has put all its content in a header is not empty', () => {
	const html = `<div id="root"><header><h1>Welcome</h1></header></div>${inline('root.innerHTML = a')}`;
	expect(verdict(html)).not.toBe('missing');
});
