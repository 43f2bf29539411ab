import fc from 'fast-check';
import { convert, fit, LANGUAGES, repeat, SURROUNDINGS, themed } from '../pages';

const { first, second } = LANGUAGES.English;
const PROSE = `<p>${first}</p><p>${second}</p><p>${second} ${first}</p>`;
const FRAMES = Object.entries({ ...SURROUNDINGS, 'a themed page': themed });
const story = (middle, end = '') =>
	`<h1>Vents</h1>${PROSE}${middle}<p>${first} ${second}</p>${end}`;

/** Each takes a function that gives its next number. */
const PAGES = {
	product: (
		n,
	) => `<div class="product"><h1>Vent opener</h1><div class="buy"><span class="price">€${n()}.95</span>
		<p class="stock">${n()} in stock</p><form><label>Size</label><select><option>${n()} cm<option>${n()} cm</select></form></div></div>${PROSE}`,
	plans: (n) =>
		`<h1>Plans</h1>${PROSE}<div>${repeat(
			3,
			(at) => `<div class="box"><h3>Plan ${'ABC'[at]}</h3><div>$${n()} a month</div>
		<ul><li>${n()} beds<li>${n()} GB</ul><a class="btn" href="/buy">Choose</a></div>`,
		)}</div>`,
	recipe: (
		n,
	) => `<h1>Pesto</h1>${PROSE}<div><h2>Ingredients</h2><ul>${repeat(4, (at) => `<li><input type="checkbox" id="i${'abcd'[at]}"><label>${n()} g basil</label>`)}</ul></div>
		<h2>Method</h2><ol><li>Pound it all for ${n()} minutes, then add the oil.</ol>`,
	job: (n) =>
		`<h1>Gardener wanted</h1><div>${PROSE}</div><aside><dl><dt>Salary<dd>€${n()}<dt>Hours<dd>${n()} a month</dl></aside>`,
	article: (n) =>
		story(
			`<p>It opens at ${n()} degrees.</p><table><tr><th>Bed<th>Size<tr><td>North<td>${n()}</table><pre>vent ${n()}</pre>`,
		),
	loan: (n) =>
		story(
			`<p>Borrow at ${n()}% interest.*</p>`,
			`<footer><p>* The rate rises after ${n()} months.</p></footer>`,
		),
	questions: (n) =>
		story(
			'',
			repeat(
				3,
				() =>
					`<button class="accordion">Does model ${n()} need a battery?</button><div class="panel"><p>Yes, ${n()}.</p></div>`,
			),
		),
};

test('changing any number in the main content changes the content hash', () => {
	const numbers = fc.array(fc.integer({ min: 2, max: 9999 }), { minLength: 9, maxLength: 9 });
	const property = fc.property(
		fc.constantFrom(...Object.values(PAGES)),
		fc.constantFrom(...FRAMES),
		numbers,
		fc.nat(),
		(page, [, surround], values, choice) => {
			let used = 0;
			const before = convert(surround(page(() => values[used++])));
			const changed = values.with(choice % used, values[choice % used] + 1);
			const after = convert(surround(page(() => changed.shift())));
			expect(after.content_hash).not.toBe(before.content_hash);
		},
	);
	fc.assert(property, { seed: 1, numRuns: 300 });
});

describe.each(FRAMES)('on %s', (_, surround) => {
	test.each([
		[
			'a caveat in a promotion',
			'<div class="promo"><p>It renews at the full price.</p></div>',
			'full price',
		],
		[
			'a caveat without a full stop',
			'<div class="promo-box"><b>Not on gift cards</b></div>',
			'gift cards',
		],
		[
			'fine print under a mark in brackets',
			'<p>Setup is free (**).</p><div class="footer-legal"><small>(**) New customers in covered areas only.</small></div>',
			'New customers',
		],
		[
			'a heading whose anchor is named like a menu',
			`<h2><span id="VentMenu">VentMenu</span> Directive</h2><p>${first}</p>`,
			'VentMenu',
		],
		[
			'the last of several tabs',
			'<div class="tab-pane"><p>Adults pay £8.</p></div><div class="tab-pane"><p>Bikes go free</p></div>',
			'Bikes go free',
		],
		['a crossed-out entry', '<div><ul><li>✓ Seat<li>✗ Meals</ul></div>', '✗ Meals'],
		[
			'a condition about a newsletter',
			'<p>The discount applies only if you sign up for our newsletter before 3 May.</p>',
			'3 May',
		],
		['a link to a shared item', '<p>Open <a href="/share?id=7">the plan</a></p>', 'the plan'],
		[
			'a warning about a cookie',
			'<div class="cookie-warning"><p>The session cookie expires after an hour.</p></div>',
			'an hour',
		],
		[
			'an example after a colon',
			'<p>Set it like this:</p><div class="example">Limit 512</div>',
			'Limit 512',
		],
		[
			'the list under "See also"',
			'<h2>See also</h2><ul><li><a href="/a">Cold frame</a><li><a href="/b">Cloche</a></ul><h2>Notes</h2>',
			'Cloche',
		],
	])('%s stays', (_, middle, fact) => {
		expect(fit(surround(story(middle)))).toContain(fact);
	});

	test.each([
		'This is the manual for 1.0, which is no longer maintained.',
		'This version is unmaintained.',
		'You are reading the pages for v2, which are out of date.',
	])('the notice "%s" stays', (notice) => {
		expect(fit(surround(`<div class="banner">${notice}</div>${story('')}`))).toContain(notice);
	});

	test('an unnamed accordion keeps each label and its answer', () => {
		const entries = [
			['Can I bring a dog?', 'Yes'],
			['Is there a café?', 'Only in summer.'],
			['Refunds', 'You get your money back up to 24 hours before the boat leaves.'],
		];
		const html = entries.map(
			([label, answer], n) =>
				`<div><button aria-expanded="false" aria-controls="p${n}">${label}</button><div id="p${n}" hidden>${answer}</div></div>`,
		);
		expect(fit(surround(`<h1>Help</h1>${html.join('')}`))).toContain(entries.flat().join('\n\n'));
	});

	test('a product keeps its stock, its delivery time and options that are radio buttons', () => {
		const markdown = fit(
			surround(`<div><h1>Oak stool</h1><div>€49.95</div><div>Only 3 left</div><div>Ships in 2 days</div><form><fieldset>
			<legend>Finish</legend><label><input type="radio">Natural</label> <label><input type="radio">Smoked</label></fieldset></form></div>${PROSE}`),
		);
		expect(markdown).toMatch(/49.95[^]*Only 3 left[^]*2 days[^]*Finish[^]*Smoked/);
	});

	test('a manual keeps the table under its title and its table of related parts', () => {
		const summary = '<table><tr><th>Status<td>Stable<tr><th>Module<td>vent_core</table>';
		const related = `<h2>Related modules</h2><table class="related"><tr><th>Modules<th>Directives
			<tr><td><a href="/m/fan">mod_fan</a><td><a href="/m/fan#speed">FanSpeed</a> and others</table>`;
		const markdown = fit(surround(`<h1>Vents</h1>${summary}${PROSE}${related}`));
		expect(markdown).toMatch(/vent\\?_core[^]*Related modules[^]*FanSpeed/);
	});

	test("the prices of other products are not the page's", () => {
		const others = repeat(
			4,
			(n) =>
				`<div class="tile"><a href="/p/${n}">Cloche ${n}</a><span class="price">€77${n}</span></div>`,
		);
		const markdown = fit(
			surround(`${PAGES.product(() => 12)}<div class="related">${others}</div>`),
		);
		expect(markdown).toContain('€12.95');
		expect(markdown).not.toContain('€77');
	});

	test.each([
		[
			'a pager',
			'<div><a accesskey="p" href="a.html">Pumps</a> <a accesskey="n" href="c.html">Valves</a></div>',
		],
		[
			'a pager of plain links',
			'<p><a href="a.html">Prev</a> | <a href="./">Up</a> | <a href="c.html">Next</a></p>',
		],
		[
			'a pager that names its pages',
			'<p>Next: <a href="c.html">Valves</a>, Previous: <a href="a.html">Pumps</a>, Up: <a href="./">Top</a></p>',
		],
		[
			'a line of skip links',
			'<div><a href="#menu">Jump to navigation</a> <a href="#q">Jump to search</a></div>',
		],
		[
			"a player's control bar",
			'<div class="controls"><button>Play</button><button>Mute</button><span>0:00</span><div>Playback speed</div></div>',
		],
		[
			'the text of a scripted player',
			'<div class="video-js vjs-paused"><div class="vjs-duration">Duration 2:31</div><div class="vjs-modal-dialog"><p>This is a modal window.</p></div></div>',
		],
		[
			'a language bar',
			'<p>Languages: <a hreflang="de" href="/de/">de</a> | <a hreflang="fr" href="/fr/">fr</a></p>',
		],
	])('%s goes', (_, bar) => {
		expect(fit(surround(story('', bar)))).toBe(convert(story('')).raw_markdown);
	});
});

test('an example beside the text of a manual stays', () => {
	const html = `<h1>Vents</h1><aside class="sidebar"><p>Hello</p><pre>vent --open</pre></aside>${PROSE}`;
	expect(fit(themed(html))).toBe(convert(html).raw_markdown);
});

test("a picture's page keeps the picture, and not the comment form", () => {
	const html = `<main><article><header><h1>North vent</h1></header><figure><img src="/vent.png" alt="" width="600" height="400"></figure>
		<footer>Published in <a href="/vents/">Vents</a></footer></article><div id="comments"><div id="respond"><h2>Leave a comment</h2>
		<form><p>Your address will not be published.</p><p><label>Comment</label><textarea></textarea></p></form></div></div></main>`;
	expect(fit(html)).toBe('# North vent\n\n![](https://docs.example.com/vent.png)');
});

test('replies that each stand in a form stay', () => {
	const replies = repeat(3, (n) => `<div class="comment"><form><p>${n} ${first}</p></form></div>`);
	expect(fit(`<main><h1>Stuck</h1>${replies}</main>`).match(/once a minute/g)).toHaveLength(3);
});
