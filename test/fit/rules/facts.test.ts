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

	test('a notice that the version is old stays', () => {
		const notice =
			'<div class="banner">This is the manual for 1.0, which is no longer maintained.</div>';
		expect(fit(surround(notice + story('')))).toContain('no longer maintained');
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
