import {
	countOf,
	MAX_ADDRESSES,
	SiteRecord,
} from '../../../../src/sync/watch/new-page/site-record';

const listing = (entries) => ({
	url: 'https://x.example/sitemap.xml',
	kind: 'sitemap',
	entries,
	sitemaps: [],
	validators: { etag: '"1"', modified: '' },
});
const pages = (count) =>
	Array.from({ length: count }, (_, n) => ({ url: `https://x.example/${n}` }));

async function after(...listings) {
	let memory;
	for (const entries of listings) {
		const record = new SiteRecord(memory);
		await record.add(listing(entries));
		memory = record.memory;
	}
	return memory;
}

test('on a site of more addresses than are kept, only a date makes a page new', async () => {
	const old = pages(MAX_ADDRESSES + 50);
	const fresh = { url: 'https://x.example/fresh', dates: { published: '2999-01-01' } };
	const memory = await after(old, [...old, fresh], [...old, fresh]);
	expect(countOf(memory)).toBe(MAX_ADDRESSES);
	expect(memory.waiting.map(({ url }) => url)).toEqual([fresh.url]);
});

test('new pages beyond the waiting list stay unknown, and their sitemap is downloaded again', async () => {
	const memory = await after([], pages(2500));
	expect([memory.waiting.length, countOf(memory)]).toEqual([2000, 2000]);
	expect(Object.values(memory.listings)).toEqual([{ etag: '', modified: '' }]);
});

test('a site that moves to https or www has no new pages', async () => {
	const memory = await after(
		[{ url: 'http://x.example/a' }],
		[{ url: 'https://www.x.example/a/' }],
	);
	expect(memory.waiting).toEqual([]);
});
