import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { MAX_STATE_BYTES } from '../../../src/sync/watch/state';
import { redirect, tagged, text } from '../../site/support';
import { page, startSite } from '../../support/site';
import { startTrigger } from '../../support/trigger';

/** What each later version of a page gives. */
async function pollsFor([first, ...later], given = {}) {
	const site = await startSite({ '/': first });
	const trigger = startTrigger(site.url(), given);
	await trigger.poll();
	const polls = [];
	for (const version of later) {
		site.routes['/'] = version;
		polls.push((await trigger.poll())?.[0] ?? null);
	}
	return polls;
}

const noisy = (n, price = 10) =>
	page(
		'Valve',
		`<p>Updated ${n} hours ago · ${n * 117} views</p><p>The valve costs <b class="price">$${price}</b> and fits any hose.</p>
		<p><img src="/valve.jpg?v=${n}" alt="Valve"> <a href="/manual?token=a${n}">Read the manual</a> before you fit it.</p>`,
	);

test('noise is no change, and a price beside it is', async () => {
	expect(await pollsFor([noisy(3), noisy(4), noisy(5, 9)])).toMatchObject([
		null,
		{ diff: { added: ['The valve costs **$9** and fits any hose.'] } },
	]);
});

test('with Ignore Noise off, a counter is a change', async () => {
	const [item] = await pollsFor([noisy(3), noisy(4)], { options: { ignoreNoise: false } });
	expect(item.diff.markdown).toContain('~~351~~ **468** views');
});

test('a selector narrows what is watched', async () => {
	const versions = [noisy(3), noisy(3).replace('any hose', 'no hose'), noisy(3, 9)];
	expect(await pollsFor(versions, { selector: '.price' })).toMatchObject([
		null,
		{ diff: { markdown: '- ~~$10~~ **$9**' } },
	]);
});

test('with a schema only the records are watched, in any order', async () => {
	const shop = (intro, ...products) =>
		page(
			'Shop',
			`<p>${intro}</p>${products.map(([name, price]) => `<div class="p"><h2>${name}</h2><i>€${price}</i></div>`).join('')}`,
		);
	const fields = [
		{ name: 'name', selector: 'h2', type: 'text' },
		{ name: 'price', selector: 'i', type: 'price' },
	];
	const options = {
		schema: JSON.stringify({ baseSelector: '.p', fields }),
		failuresBeforeReport: 1,
	};
	const versions = [
		shop('Welcome', ['Valve', 10], ['Pump', 80]),
		shop('Hello', ['Pump', 80], ['Valve', 10]),
		shop('Hello', ['Pump', 80], ['Valve', 9]),
		shop('Redesigned'),
	];
	expect(await pollsFor(versions, { options })).toMatchObject([
		null,
		{
			diff: {
				records: {
					changed: [{ fields: { price: { before: { amount: 10 }, after: { amount: 9 } } } }],
				},
			},
		},
		{ change: 'failing', error_code: 'no_match' },
	]);
});

test('a maintenance notice with status 200 is no change, and a status page that announces one is', async () => {
	const notice = page('Down for maintenance', '<p>We will be right back.</p>');
	expect(await pollsFor([noisy(3), notice, noisy(3)])).toEqual([null, null]);
	const status = (line) => page('Status', `<p>${line}</p>`);
	const versions = [status('All is well.'), status('Down for maintenance.')];
	expect(await pollsFor(versions)).toMatchObject([{ change: 'changed' }]);
});

test('an unchanged page is not downloaded again, also behind a redirect', async () => {
	const site = await startSite({
		'/': redirect('/a', 302),
		'/a': tagged(page('A')),
		'/b': tagged(page('B')),
	});
	const trigger = startTrigger(site.url());
	await trigger.poll();
	expect(await trigger.poll()).toBeNull();
	expect(site.requests.at(-1).headers).toHaveProperty('if-none-match');
	site.routes['/'] = redirect('/b', 302);
	expect(await trigger.poll()).toMatchObject([{ title: 'B' }]);
	expect(site.requests.at(-1).headers).not.toHaveProperty('if-none-match');
});

test('the state keeps to its limit, and a page that had no room still says that it changed', async () => {
	const filler = (name, lines) =>
		Array.from({ length: lines }, (_, n) =>
			createHash('sha512').update(`${name}${n}`).digest('base64'),
		).join('\n');
	const bodies = { '/small': 'Ten', '/large': filler('a', 30_000), '/larger': filler('b', 35_000) };
	const site = await startSite({ '*': ({ url }) => text(bodies[url]) });
	const trigger = startTrigger(Object.keys(bodies).map(site.url));
	await trigger.poll();
	expect(JSON.stringify(trigger.state()).length).toBeLessThanOrEqual(MAX_STATE_BYTES);
	Object.assign(bodies, { '/small': 'Twelve', '/larger': 'Short now' });
	expect(await trigger.poll()).toMatchObject([
		{ diff: { markdown: '- ~~Ten~~ **Twelve**' } },
		{ change: 'changed', diff: null, warnings: [expect.stringContaining('5 MB')] },
	]);
});

test('a page that an earlier release wrote in other Markdown has not changed', async () => {
	const site = await startSite({ '/': noisy(3) });
	const trigger = startTrigger(site.url());
	await trigger.poll();
	const version = deflateSync(JSON.stringify({ fit_markdown: 'Valve\n=====' })).toString('base64');
	Object.assign(trigger.state().targets[0].memory, { content: 'other', request: 'other', version });
	trigger.restart();
	expect(await trigger.poll()).toBeNull();
	site.routes['/'] = noisy(3, 9);
	expect((await trigger.poll())[0].diff.added).toHaveLength(1);
});
