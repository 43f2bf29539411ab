import fc from 'fast-check';
import { FileNames } from '../../src/scrape/file-names';

test.each([
	['https://example.com/', 'example.com.md'],
	['https://example.com/docs/intro.html?v=2', 'example.com-docs-intro-v-2.md'],
	['https://example.com/%2e%2e%2f%2e%2e%2fetc', 'example.com-etc.md'],
	['https://example.com/文档', 'example.com-文档.md'],
])('%s is named %s', (url, name) => {
	expect(new FileNames().next(url, '')).toBe(name);
});

test('names are short, safe and different, whatever the URLs and titles', () => {
	const text = fc.oneof(
		fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }),
		fc.constantFrom('con', 'A', 'a', '..'),
	);
	const property = fc.property(fc.array(fc.tuple(text, fc.boolean())), (pages) => {
		const names = new FileNames();
		const given = pages.map(([text, isUrl]) =>
			names.next(isUrl ? `https://a.test/${text}` : null, text),
		);
		expect(new Set(given.map((name) => name.toLowerCase())).size).toBe(pages.length);
		for (const name of given) {
			expect(name).toMatch(/^(?!con\.|[.-])[^\s/\\:*?"<>|]+\.md$/);
			expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
		}
	});
	fc.assert(property, { seed: 2 });
});
