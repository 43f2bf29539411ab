import { BOILERPLATE, convert, fit, LANGUAGES, repeat, SURROUNDINGS, themed } from './pages';

const { first, second } = LANGUAGES.English;
const whole = (content) => convert(content).raw_markdown;

test('a page of two short facts gives exactly its heading and the facts', () => {
	const html =
		'<nav>Menu</nav><main><h1>Limits</h1><p>12 requests per day.</p><p>No weekend support.</p></main>';
	expect(fit(html)).toBe('# Limits\n\n12 requests per day.\n\nNo weekend support.');
});

const CONTENTS = {
	'short facts':
		'<h1>Limits</h1><p>12 requests per day.</p><p>No weekend support.</p><p>Max 5 MB</p>',
	'a reference page': `<h1>Client</h1><p>${first}</p>${repeat(
		14,
		(n) => `<section><h2>open${n}()</h2><pre><code>client.open${n}({ vent: ${n} })</code></pre>
		<p>Opens vent ${n}.</p><dl><dt>vent</dt><dd>A number</dd></dl>
		<div class="admonition warning"><p>Warning</p><p>Not for frame ${n}</p></div></section>`,
	)}<h2>Errors</h2><p>See <a href="/errors">the list of errors and their causes</a>.</p>`,
	'questions and answers': `<h1>Questions</h1>${repeat(
		25,
		(n) =>
			`<details><summary>Does model ${n} need a battery?</summary><p>${n % 2 ? 'No.' : `Yes, size ${n}.`}</p></details>`,
	)}`,
	'price plans': `<h1>Plans</h1><div class="plans">${repeat(
		3,
		(n) =>
			`<div class="plan"><h2>Plan ${n}</h2><div class="price">$${n}9 a month</div><ul><li>${n + 1} beds</li><li>${n}0 GB</li></ul></div>`,
	)}</div><table><tr><th>Plan</th><th>Seats</th></tr><tr><td>Free</td><td>1</td></tr></table><p><small>Prices exclude VAT.</small></p>`,
	'a long thread': `<h1>Vent sticks half open</h1>${repeat(
		30,
		(n) =>
			`<div class="post"><div class="author"><a href="/u/${n}">grower${n}</a></div><div class="post-body"><p>${
				n % 3 ? `Try ${n} turns.` : `On day ${n} it stuck again. ${n % 2 ? first : second}`
			}</p></div></div>`,
	)}`,
	'a list of teasers': `<h1>Notices</h1>${repeat(
		30,
		(n) =>
			`<div class="card"><h2><a href="/n/${n}">Frost expected in week ${n}</a></h2><p>Cover bed ${n} at night.</p></div>`,
	)}`,
	'a table of contents': `<h1>Guide</h1><p>Read these in order.</p><ul>${repeat(
		45,
		(n) => `<li><a href="/guide/${n}">Chapter ${n}: pumps and valves</a></li>`,
	)}</ul>`,
	'a changelog': `<h1>Changelog</h1>${repeat(
		28,
		(n) =>
			`<h2>1.${n}.0</h2><p>2024-03-${n + 1}</p><ul><li>Fix vent ${n} (<a href="/pull/${n}">#${n}</a>)</li></ul>`,
	)}`,
	'a page about cookies': `<h1>Cookie policy</h1><p>We use cookies to count visits.</p><section id="cookies"><h2>Cookies</h2>
		<p>The cookie named bed expires after a month.</p><p>Accept them or not, as you like.</p></section>`,
	'a figure and a footnote': `<h1>Vents</h1><p>${first}<sup><a href="#fn1" id="r1">1</a></sup></p>
		<figure><img src="/vent.jpg" alt="An open vent"><figcaption>The north vent</figcaption></figure><p>${second}</p>
		<div class="footnotes"><ol><li id="fn1">In summer only.</li></ol></div>`,
	"a restaurant's menu": `<h1>Lunch</h1><div class="menu">${repeat(40, (n) => `<p>Soup of the day number ${n}, with bread and butter, €${n}</p>`)}</div>`,
	'a sentence with a button in it': '<h1>Keys</h1><p>Your key ends in 42 <button>Show</button></p>',
	'a thread made of comments': `<h1>Stuck</h1>${repeat(3, (n) => `<div class="comment"><p>${n ? `Reply ${n}.` : first}</p></div>`)}`,
	'sections named for their subjects': `<h1>Pro</h1><p>${first}</p><div class="subscription"><p>$9 a month</p></div>
		<div id="cookies"><h2>Cookies</h2><p>We set one cookie.</p></div><div class="next-steps"><p>Call us first.</p></div>`,
	'paragraphs that repeat': `<h1>Vents</h1>${repeat(6, () => `<h2>Model</h2><p>${first}</p><p>${first}</p>`)}`,
};

describe.each(Object.entries(SURROUNDINGS))('on %s', (_, surround) => {
	test.each(Object.entries(CONTENTS))('fit is all of %s and nothing else', (_, content) => {
		expect(fit(surround(content))).toBe(whole(content));
	});
});

describe.each(Object.entries({ ...SURROUNDINGS, 'a themed page': themed }))(
	'on %s',
	(_, surround) => {
		describe.each(Object.entries(LANGUAGES))('in %s', (_, text) => {
			const content = `<h1>${text.title}</h1><p>${text.first}</p><h2>${text.heading}</h2><p>${text.second}</p>
			<ul>${text.items.map((item) => `<li>${item}</li>`).join('')}</ul><pre>vent --open</pre>
			<table><tr><th>${text.items[0]}</th><th>${text.items[1]}</th></tr><tr><td>4</td><td>7</td></tr></table>
			<p>${text.caveat}</p>`;

			test('a section keeps its heading, list, code, table and short caveat', () => {
				expect(fit(surround(content))).toBe(whole(content));
			});

			test.each([
				['named', `<div id="cookie-banner"><p>${text.consent}</p></div>`],
				['modal', `<div role="dialog"><h2>${text.items[2]}?</h2><p>${text.consent}</p></div>`],
				['nameless', `<div class="x1"><p>${text.consent}</p><button>${text.accept}</button></div>`],
			])('a %s consent banner goes, before the content or inside it', (_, banner) => {
				expect(fit(banner + surround(content))).toBe(whole(content));
				expect(fit(surround(content + banner))).toBe(whole(content));
			});
		});

		test('an article loses its share bar, related links and comments', () => {
			const html =
				surround(`<h1>Frost</h1><div class="entry-content"><p>${first}</p><p>${second}</p></div>
			<div class="share"><a href="https://social.example/s">Share this story</a></div>
			<section class="related"><h2>Related stories</h2><ul><li><a href="/a">Seed swap returns</a></li><li><a href="/b">New tank</a></li></ul></section>
			<section id="comments"><h2>2 comments</h2>${repeat(2, (n) => `<div class="comment"><b>reader${n}</b><p>Lovely piece, thank you ${n} times.</p></div>`)}</section>`);
			expect(fit(html)).toBe(`# Frost\n\n${first}\n\n${second}`);
		});

		test('a changing time in the footer leaves the content hash alone', () => {
			const html = surround(CONTENTS['short facts']);
			expect(fit(html)).not.toMatch(BOILERPLATE);
			expect(convert(html.replace('12:04:55', '18:30:02')).content_hash).toBe(
				convert(html).content_hash,
			);
		});
	},
);

test('a lead under the title and a remark in an aside stay', () => {
	const html = `<header><h1>Vents</h1><p>For frames made after 2020.</p></header>
		<main><p>${first}</p><aside><p>Unplug it first.</p></aside></main>`;
	expect(fit(html)).toBe(whole(html));
});

test.each([
	['a copyright line', '<p>© 2024 Example Gardens. Generated at 12:04:55.</p>'],
	['a banner with a bare name', '<div id="gdpr">We value your privacy.</div>'],
	['a banner with a link to accept', '<div>We use cookies. <a href="/yes">Accept all</a></div>'],
	[
		'comments below the article',
		`<div id="comments"><h2>Comments</h2><div class="comment"><p>${second}</p></div></div>`,
	],
])('a page without landmarks loses %s', (_, extra) => {
	expect(fit(`<article><h1>Vents</h1><p>${first}</p></article>${extra}`)).toBe(
		`# Vents\n\n${first}`,
	);
});

test('documentation in a full theme keeps every entry', () => {
	expect(fit(themed(CONTENTS['a reference page']))).toBe(whole(CONTENTS['a reference page']));
});

test('a thread in a full theme keeps every reply', () => {
	const markdown = fit(themed(CONTENTS['a long thread']));
	expect(markdown.match(/Try \d+ turns|stuck again/g)).toHaveLength(30);
});

test.each([
	'<nav><a href="/a">Pumps</a></nav>',
	'<footer>Closed today</footer>',
	'<img src="/map.png" alt="">',
	'<div class="cookie-banner">We use cookies.</div>',
	'<aside><p>One</p><p>Two</p></aside>',
	'x',
])('fit is not empty when raw has content: %s', (html) => {
	expect(fit(html)).not.toBe('');
	expect(fit(html, { threshold: 1, thresholdType: 'fixed' })).not.toBe('');
});

test.each(['header', 'nav', 'aside', 'footer', 'form'])(
	'content inside an unclosed <%s> stays',
	(tag) => {
		const markdown = fit(
			`<p>Gardens</p><${tag}><a href="/">Home</a><div><h1>Vents</h1><p>${first}</p><p>${second}</p></div>`,
		);
		expect(markdown).toContain(`# Vents\n\n${first}\n\n${second}`);
	},
);

test('the title stays when it stands in the banner, far from the text', () => {
	const html = `<title>Vents | Gardens</title><header><h1>Vents</h1><nav><a href="/">Home</a></nav></header><main><p>${first}</p></main>`;
	expect(fit(html)).toBe(`# Vents\n\n${first}`);
});
