import { jsonSize } from '../../../src/scrape/memory/result-size';

test.each([1, 5000])('an item with %i lines has the size of its JSON', (lines) => {
	const item = { title: 'Beds', text: '- "Öl"\t\\* ’水’\n'.repeat(lines), links: [{ href: '/' }] };
	expect(jsonSize(item)).toBe(Buffer.byteLength(JSON.stringify(item)));
});
