import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jobOf, startCrawler } from '../support/crawler';
import { page, startSite } from '../support/site';
import { shell, typed } from './support';

const crawler = startCrawler();

/** Reads `/` of a site of its own. */
async function read(routes, options = {}, path = '/') {
	const site = await startSite(typeof routes === 'string' ? { '/': routes } : routes);
	const reading = await crawler.read(site.url(path), jobOf(options));
	return { ...reading, site, text: reading.item.raw_markdown };
}

const numbered = (count) => Array.from({ length: count }, (_, n) => `Row ${n + 1}`);
const rowsOf = (text) => text.match(/Row \d+/g);

describe('waiting', () => {
	test.concurrent(
		'a Preact app is rendered, with no second request for the page and none for its media',
		async () => {
			const preact = readFileSync(join(__dirname, '../../node_modules/preact/dist/preact.mjs'));
			const { item, site, headers } = await read({
				'/': typed(
					'text/html',
					shell(
						`import { Component, h, render } from '/preact.js';
				class Shop extends Component {
					async componentDidMount() { this.setState({ tools: JSON.parse(await get('/tools')) }); }
					render(_, { tools }) {
						if (!tools) return h('p', null, 'Loading…');
						const onError = ({ target }) => (target.src = '/broken.png');
						return h('main', null, h('h1', null, 'Tools'), h('img', { src: '/rake.png', alt: 'A rake', onError }),
							h('ul', null, tools.map((tool) => h('li', null, h('a', { href: tool }, tool)))));
					}
				}
				render(h(Shop), root);`,
						'<style>@font-face{font-family:A;src:url(/a.woff2)}*{font-family:A}</style><video src="/a.mp4" autoplay></video>',
					),
					{ etag: '"1"' },
				),
				'/preact.js': typed('text/javascript', preact),
				'/tools': () => sleep(300, '["rake", "spade"]'),
			});
			expect(item).toMatchObject({
				success: true,
				status: 200,
				fetched_with: 'browser',
				warnings: [],
			});
			expect(item.fit_markdown).toContain(`- [spade](${site.url('/spade')})`);
			expect(item.raw_markdown).toContain(`![A rake](${site.url('/rake.png')})`);
			expect(site.pageRequests().map(({ path }) => path)).toEqual(['/', '/preact.js', '/tools']);
			expect(headers.etag).toBeUndefined();
		},
	);

	test.concurrent('a static page stays on HTTP unless told otherwise', async () => {
		expect((await read(page('Hours'))).item.fetched_with).toBe('http');
		expect((await read(page('Hours'), { render: 'always' })).item).toMatchObject({
			fetched_with: 'browser',
			title: 'Hours',
		});
	});

	test.concurrent('a late fetch is caught, also after the first content', async () => {
		const { text } = await read({
			'/': shell(`show('<h1>Rake</h1><p>A sturdy rake with an ash handle.</p>');
				setTimeout(async () => root.append(await get('/price')), 1200);`),
			'/price': () => sleep(500, 'It costs 12 euros.'),
		});
		expect(text).toContain('12 euros');
	});

	test.concurrent('a page that says it is loading is given longer', async () => {
		const { text } = await read({
			'/': shell(
				`show('Loading…'); setInterval(async () => { const answer = await get('/job'); if (answer) show(answer); }, 500);`,
			),
			'/job': (_request, _response, times) => (times > 7 ? 'The report is ready.' : ''),
		});
		expect(text).toBe('The report is ready.');
	});

	test.concurrent.each([
		['a long timer', `setTimeout(fill, 4000)`],
		['a timer given as text', `setTimeout('fill()', 1500)`],
		[
			'a row of pauses',
			`for (let n = 0; n < 5; n++) await new Promise((go) => setTimeout(go, 400)); fill()`,
		],
		[
			'the last of several requests to one address',
			`await Promise.all([1, 2, 3].map(() => get('/api'))); fill()`,
		],
	])('an empty container under a heading is filled after %s', async (_, script) => {
		const { text } = await read({
			'/': shell(
				`show('<h1>News</h1><div id="news"></div>'); window.fill = () => news.append('Rakes are back.'); ${script}`,
			),
			'/api': (_request, _response, times) => sleep(times === 3 ? 6500 : 0, 'ok'),
		});
		expect(text).toContain('Rakes are back.');
	});

	test.concurrent('a document that is written late and never closed counts as loaded', async () => {
		const { item } = await read(
			shell(`onload = () => setTimeout(() => document.write('<p>Written late.</p>'), 50)`),
		);
		expect(item).toMatchObject({ raw_markdown: 'Written late.', warnings: [] });
	});

	test.concurrent('an answer that is still on its way to the script is waited for', async () => {
		const { text } = await read(
			shell(`show('Rakes.');
				const late = new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(0), 400)'])));
				const start = (stream) => void (late.onmessage = () => stream.close());
				await new Response(new ReadableStream({ start })).text();
				show('Rakes and spades.');`),
		);
		expect(text).toBe('Rakes and spades.');
	});

	test.concurrent('a page that polls and ticks for ever is read all the same', async () => {
		const { item } = await read({
			'/': shell(
				`setInterval(async () => show('<p>The time is ' + Date.now() + '.</p>' + await get('/poll?' + Math.random())), 30);`,
			),
			'/poll': 'All is well.',
		});
		expect(item).toMatchObject({ success: true, warnings: [] });
		expect(item.raw_markdown).toContain('All is well.');
	});

	test.concurrent('an event stream delivers what it has sent', async () => {
		const { text } = await read({
			'/': shell(`new EventSource('/events').onmessage = ({ data }) => show(data);`),
			'/events': (_, response) =>
				void response
					.writeHead(200, { 'content-type': 'text/event-stream' })
					.write('data: Streamed to the page.\n\n'),
		});
		expect(text).toBe('Streamed to the page.');
	});

	test.concurrent(
		'a shell whose data fails is no success, and the request is named without its query',
		async () => {
			const { item, site } = await read({
				'/': shell(`show('Loading…'); fetch('/data?key=secret');`),
				'/data': 500,
			});
			expect(item.error_code).toBe('content_missing');
			expect(item.error_message).toContain(`${site.url('/data')} (500)`);
			expect(JSON.stringify(item)).not.toContain('secret');
		},
	);

	test.concurrent.each([
		{ waitForSelector: '.late' },
		{ waitForExpression: 'document.querySelector(".late").id === ""' },
	])('%j waits for what no request or timer announces', async (options) => {
		const { text } = await read(
			shell(`show('<p>The first part is here.</p>');
				root.animate([], 1500).onfinish = () => show('<p class="late">The late part is here.</p>');`),
			options,
		);
		expect(text).toBe('The late part is here.');
	});

	test.concurrent(
		'a selector that never appears fails the page, and what was there is kept',
		async () => {
			const { item } = await read(page('Hours'), { waitForSelector: '.absent', timeoutMs: 10_000 });
			expect(item).toMatchObject({ error_code: 'timeout', status: 200, title: 'Hours' });
			expect(item.error_message).toContain('".absent" did not appear');
		},
	);
});

test.concurrent("a third party's script that never arrives does not hold up the page", async () => {
	const down = await startSite({ '*': () => undefined });
	const html = shell(
		`show('The content is here.')`,
		`<script src="${down.url('/tracker.js')}"></script>`,
	);
	const { item } = await read(html, { timeoutMs: 15_000 });
	expect(item).toMatchObject({
		raw_markdown: 'The content is here.',
		warnings: [expect.stringContaining('tracker.js (timeout)')],
	});
});

describe('acting', () => {
	const addRows = `let count = 0; const add = (more) => { for (; more > 0; more--) root.insertAdjacentHTML('beforeend', '<p style="height:200px">Row ' + ++count); };`;
	const feed = (last) => ({
		'/': shell(
			`${addRows} add(10); new IntersectionObserver(async ([{ isIntersecting }]) => {
			if (isIntersecting && count < ${last}) add(Number(await get('/more')));
		}).observe(end);`,
			'<div id="end">End</div>',
		),
		'/more': '10',
	});

	test.concurrent('scrolling loads a lazy list to its end', async () => {
		const { text, item } = await read(feed(40), { scrollToEnd: true });
		expect(rowsOf(text)).toEqual(numbered(40));
		expect(item.warnings).toEqual([]);
	});

	test.concurrent('scrolling an endless feed stops at the limit, and says so', async () => {
		const { text, item } = await read(feed(Infinity), { scrollToEnd: true, maxLoads: 2 });
		expect(rowsOf(text)).toEqual(numbered(30));
		expect(item.warnings).toEqual([expect.stringContaining('stopped after 2 loads')]);
	});

	test.concurrent('scrolling a panel keeps the rows that a virtual list drops', async () => {
		const { text } = await read(
			shell(`show('<div id="panel" style="height:400px;overflow:auto"><div id="rows" style="height:3000px;position:relative"></div></div>');
				(panel.onscroll = () => {
					const first = Math.floor(panel.scrollTop / 50);
					rows.innerHTML = Array.from({ length: Math.min(10, 60 - first) }, (_, n) =>
						'<div style="position:absolute;height:50px;top:' + (first + n) * 50 + 'px">Row ' + (first + n + 1) + '</div>').join('');
				})();`),
			{ scrollToEnd: true },
		);
		expect(rowsOf(text)).toEqual(numbered(60));
	});

	test.concurrent('"load more" is clicked until it is gone, under a consent overlay', async () => {
		const { text } = await read(
			{
				'/': shell(
					`${addRows} add(2); more.onclick = async () => { more.disabled = true; add(Number(await get('/more'))); more.disabled = false; more.hidden = count >= 8; };`,
					'<button id="more">Show more</button><div style="position:fixed;inset:0">We use cookies. <button>Accept all</button></div>',
				),
				'/more': () => sleep(100, '2'),
			},
			{ loadMoreSelector: 'text=Show more' },
		);
		expect(rowsOf(text)).toEqual(numbered(8));
		expect(text).not.toContain('cookies');
	});

	test.concurrent('steps fill in and post a form, and its answer is read', async () => {
		const { item, site } = await read(
			{
				'/': '<button onclick="finder.hidden = false">Search</button><form id="finder" hidden method="post" action="/find"><input name="q"><select name="size"><option>S<option>L</select></form>',
				'/find': async (request) =>
					page('Found', `<p>${request.method} ${Buffer.concat(await request.toArray())}</p>`),
			},
			{
				steps:
					'click text=Search\nfill select with L\nfill [name=q] with rake\npress Enter\nwait h1',
			},
		);
		expect(item.final_url).toBe(site.url('/find'));
		expect(item.raw_markdown).toContain('POST q=rake&size=L');
	});

	test.concurrent(
		'a step that cannot be done fails the page without quoting its value',
		async () => {
			const { item } = await read(page('Hours'), { steps: 'fill h1 with hunter2' });
			expect(item.error_code).toBe('no_match');
			expect(JSON.stringify(item)).not.toContain('hunter2');
		},
	);

	test.concurrent('a selector that only the browser can fault is a wrong setting', async () => {
		await expect(read(page('Hours'), { waitForSelector: 'p:nonsense(1)' })).rejects.toThrow(
			/^Wait for Selector: .* not a valid selector/,
		);
	});

	test.concurrent(
		"the user's script runs in the page, whatever its policy, and its result is kept",
		async () => {
			const strict = {
				'/': typed('text/html', page('Hours'), { 'content-security-policy': "default-src 'none'" }),
			};
			const pageScript =
				'await null; document.querySelector("p").textContent = "Changed"; return [typeof require, typeof process] // no Node';
			const { item } = await read(strict, { pageScript });
			expect(item.raw_markdown).toContain('Changed');
			expect(item.script_result).toEqual(['undefined', 'undefined']);
			const failed = await read(strict, { pageScript: 'absent()' });
			expect(failed.item.warnings).toEqual([expect.stringContaining('absent is not defined')]);
		},
	);

	test.concurrent('the page and its site see the viewport and the locale', async () => {
		const { text, site } = await read(
			shell(
				`show([innerWidth, innerHeight, navigator.language, (1234.5).toLocaleString()].join(' '))`,
			),
			{ viewportWidth: 390, viewportHeight: 844, browserLocale: 'de_de' },
		);
		expect(text).toBe('390 844 de-DE 1.234,5');
		expect(site.pageRequests()[0].headers['accept-language']).toBe('de-DE');
	});
});

describe('reading', () => {
	test.concurrent('what a script writes about JavaScript is content', async () => {
		const { item } = await read(shell(`show('<p>This text needs JavaScript.</p>')`));
		expect(item).toMatchObject({ success: true, raw_markdown: 'This text needs JavaScript.' });
	});

	test.concurrent(
		'a page may declare any global, and cannot go back to the page before it',
		async () => {
			const options = { viewportWidth: 1000, scrollToEnd: true };
			await read(page('Earlier'), options);
			const globals =
				'<script>var URL = "/api"; function Map() {} class Node {} class Element {}</script>';
			const form = '<form><input name="adults"><input name="children"><input name="rooms"></form>';
			const { text } = await read(
				shell(`show('The later page.'); history.back();`, globals + form),
				options,
			);
			expect(text).toBe('The later page.');
		},
	);

	test.concurrent('a frame that robots.txt forbids is not read, and is named', async () => {
		const { item, site } = await read({
			'/': page('Manual', '<iframe src="/private"></iframe>'),
			'/robots.txt': 'User-agent: *\nDisallow: /private',
		});
		expect(item.warnings).toEqual([expect.stringContaining('/private (robots_disallowed)')]);
		expect(site.timesAsked('/private')).toBe(0);
	});

	test.concurrent(
		'a hidden notice is left out, and words that only the layout parts stay apart',
		async () => {
			const { text } = await read(
				shell(
					`show('<p class="row"><span>Colour</span><span>green</span></p><p><b>Un</b><span>broken</span></p>'); wait.className = 'gone';`,
					'<style>.row{display:flex}.gone{display:none}</style><p id="wait">Loading…</p>',
				),
			);
			expect(text).toBe('Colour green\n\n**Un**broken');
		},
	);

	test.concurrent('what a style sheet hides is left out, but not an accordion', async () => {
		const { text } = await read(
			shell(
				`show('<p class="gone">Sold out</p><p>Ships today</p><h3>Is it heavy?</h3><div class="gone">Two kilos</div>')`,
				'<style>[class=gone]{display:none}</style>',
			),
		);
		expect(text).toBe('Ships today\n\n### Is it heavy?\n\nTwo kilos');
	});

	test.concurrent(
		'shadow roots and frames of the same origin stand in their places, and others do not',
		async () => {
			const other = await startSite({ '/': page('Advertisement') });
			const { text, site } = await read({
				'/': shell(
					`card.attachShadow({ mode: 'open' }).innerHTML = '<style>p{}</style><h2><slot name="title"></slot></h2><p>Inside the shadow</p><slot></slot>'; show('<p>First</p>');`,
					`<div id="card">Slotted text<span slot="title">Card</span></div><iframe src="/inner/"></iframe><iframe src="${other.url()}"></iframe><p>Last</p>`,
				),
				'/inner/': shell(`setTimeout(() => show('<a href="next">Framed link</a>'), 300)`),
			});
			expect(text).toBe(
				`First\n\n## Card\n\nInside the shadow\n\nSlotted text\n\n[Framed link](${site.url('/inner/next')})\n\nLast`,
			);
		},
	);

	test.concurrent.each([
		'<div class="cookie-consent">We use cookies. <button>Accept all</button></div>',
		'<div id="consent-overlay" style="position:fixed;inset:0">This site uses cookies.</div>',
		'<div role="dialog"><h1>We value your privacy</h1>We use cookies. <button>Continue</button></div>',
		'<div style="position:fixed"><h1>Cookies</h1>We use cookies. <input type="button" value="Accept"></div>',
	])('the consent overlay %s is left out', async (overlay) => {
		expect((await read(shell(`show('Rakes are back.')`, overlay), { render: 'always' })).text).toBe(
			'Rakes are back.',
		);
	});

	test.concurrent.each([
		'<h1>Policy</h1><div class="cookie-notice">We use three cookies.</div>',
		'<div style="position:fixed;inset:0"><h1>Cookie recipe</h1>Bake three cookies. <button>OK</button></div>',
	])('the content %s is not taken for a consent overlay', async (content) => {
		expect((await read(shell(`show('${content}')`))).text).toContain('three cookies');
	});

	test.concurrent('consent overlays are left out, and a page about cookies is not', async () => {
		const { text } = await read(
			shell(
				`show('<article><h1>Cookie recipe</h1><p>Allow the cookies to cool.</p><button>OK</button></article>'); ask.showModal();`,
				'<dialog id="ask">May we store cookies? <button>I agree</button></dialog><div id="onetrust-consent-sdk">Partners</div>',
			),
		);
		expect(text).toContain('Allow the cookies to cool.');
		expect(text).not.toMatch(/May we store|Partners/);
	});

	test.concurrent(
		'dialogs do not hold the page up, and old encodings are read as over HTTP',
		async () => {
			const html = shell(`alert('Hello'); confirm('Sure?'); show('Grüße aus Köln');`);
			const { text } = await read({
				'/': typed('text/html; charset=iso-8859-1', Buffer.from(html, 'latin1')),
			});
			expect(text).toBe('Grüße aus Köln');
		},
	);

	test.concurrent(
		"a router's address is the final one, and each fragment is a page of its own",
		async () => {
			const routes = {
				'/': shell(
					`show('Route ' + location.hash.slice(1)); if (!location.hash) history.replaceState(0, '', '/home/');`,
				),
			};
			const { item, site } = await read(routes, { viewportWidth: 900 });
			expect(item.final_url).toBe(site.url('/home/'));
			for (const route of ['/a', '/b']) {
				const { item } = await crawler.read(site.url(`/#${route}`), jobOf({ viewportWidth: 900 }));
				expect(item.raw_markdown).toBe(`Route ${route}`);
			}
		},
	);

	test.concurrent('a screenshot and a PDF show the whole page, with its images', async () => {
		const { captures, site } = await read(
			{
				'/': page('Tall', '<div style="height:5000px"></div><img loading="lazy" src="/dot.svg">'),
				'/dot.svg': typed(
					'image/svg+xml',
					'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
				),
			},
			{ screenshot: true, pdf: true },
		);
		expect(captures.screenshot.readUInt32BE(16)).toBe(1280);
		expect(captures.screenshot.readUInt32BE(20)).toBeGreaterThan(5000);
		expect(captures.pdf.toString('latin1', 0, 5)).toBe('%PDF-');
		expect(site.timesAsked('/dot.svg')).toBe(1);

		site.routes['/file'] = typed('application/pdf', captures.pdf);
		site.routes['/viewer'] = shell(`location.href = '/file'`);
		for (const path of ['/file', '/viewer']) {
			const { item } = await crawler.read(site.url(path), jobOf({ render: 'always' }));
			expect(item).toMatchObject({ success: true, final_url: site.url('/file') });
			expect(item.raw_markdown).toContain('Tall');
		}
	});
});

describe('a script that leads to another page', () => {
	const leading = (target, more = {}) =>
		read({ '/': shell(`location.href = '/next'`), '/next': target, ...more }, more.options);

	test.concurrent("gives that page's status", async () => {
		const { item, site } = await leading(404);
		expect(item).toMatchObject({
			status: 404,
			error_code: 'not_found',
			raw_markdown: '',
			final_url: site.url('/next'),
		});
	});

	test.concurrent('obeys robots.txt', async () => {
		const { item, site } = await leading(page('Secret'), {
			'/robots.txt': 'User-agent: *\nDisallow: /next',
		});
		expect(item).toMatchObject({ status: 403, error_code: 'robots_disallowed' });
		expect(site.timesAsked('/next')).toBe(0);
	});

	test.concurrent("is retried at the host's pace", async () => {
		const flaky = (_request, _response, times) => (times === 1 ? 502 : page('Arrived'));
		const { item, site } = await leading(flaky, { options: { delayMs: 1200 } });
		expect(item.title).toBe('Arrived');
		const [, first, second] = site.pageRequests();
		expect(second.at - first.at).toBeGreaterThan(900);
	});

	test.concurrent('is stopped when it goes round in circles', async () => {
		const { item } = await read(shell('location.reload()'));
		expect(item.error_code).toBe('too_many_redirects');
	});
});
