import { detectShell } from '../../../src/browser/detect/shell';
import { parseTree } from '../../../src/page/tree';
import { readOne } from '../../support/crawler';
import { page, startSite } from '../../support/site';
import '../support';

const PROSE =
	`<p>${'We have sold garden tools since 1952, and ship them all over the world. '.repeat(8)}</p>`.repeat(
		5,
	);
const SCRIPT = '<script src="/app.js"></script>';
const verdict = (part, script = SCRIPT) =>
	detectShell(parseTree(page('Rake', PROSE + part + script)));

const GAPS = [
	'<p>Price: Loading…</p>',
	'<p>Price: <span id="price">Loading</span></p>',
	'<p><b>Preis:</b> <span>wird geladen</span></p>',
	'<div>Loading the timetable...</div>',
	'<p>Price: {{ product.price }}</p>',
	'<p>Only {{stock | number}} left</p>',
	'<p>Price: <span id="price"></span> €</p>',
	'<p>In stock: <b id="stock">–</b></p>',
	'<p>It costs <span x-text="price"></span>.</p>',
	'<table><thead><tr><th>Size<th>Price</thead><tbody></tbody></table>',
	'<table id="rates"><tr><th>Size<th>Price</table>',
	'<table><tbody id="rows"></tbody></table>',
	'<table><tr><th>Size</th></tr><tr><td>Loading…</td></tr></table>',
	'<div hx-get="/stock" hx-trigger="load"></div>',
];

test.each(GAPS)('an article with %s is doubtful, if it has a script', (part) => {
	expect([verdict(part), verdict(part, '')]).toEqual(['doubtful', 'complete']);
});

test.each([
	'<p>Write <code>{{ product.price }}</code> in the template.</p>',
	'<pre>Loading...</pre>',
	'<h2>Loading</h2>',
	'<p>Step 2: Loading the trailer</p>',
	'<div hidden>Loading…</div>',
	'<aside>Loading…</aside>',
	'<div id="comments"><p>Loading comments…</p></div>',
	'<div class="video-player">Loading…</div>',
	'<button>Loading…</button>',
	'<p>See also: <span id="anchor"></span>the list of all our rakes.</p>',
	'<table><tr><th>Size<tr><td>Large</table>',
])('an article with %s stays on HTTP', (part) => {
	expect(verdict(part)).toBe('complete');
});

test('the gap is filled by the browser, or named in a warning when there is none', async () => {
	const fill = `<script>fetch('/price').then((r) => r.text()).then((text) => (price.textContent = text))</script>`;
	const site = await startSite({ '/': page('Rake', PROSE + GAPS[1] + fill), '/price': '42.50' });
	expect((await readOne(site.url())).fit_markdown).toContain('Price: 42.50');
	expect((await readOne(site.url(), { render: 'never' })).warnings).toEqual([
		expect.stringMatching(/without a browser/),
	]);
});

test('beside much text a missing value still counts, and a bare notice does not', () => {
	expect([GAPS[0], '<div>Loading…</div>'].map((part) => verdict(PROSE + part))).toEqual([
		'doubtful',
		'complete',
	]);
});
