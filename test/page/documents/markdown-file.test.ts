import fc from 'fast-check';
import { markdownToHtml } from '../../../src/page/documents/markdown-file';

const LINES = [
	...['', '', '', '', 'Water [the beds][beds].', '[beds]: /beds', '[beds]: /other', '[^1]: A note'],
	...['# Beds', '===', '---', '- beans', '- [x] peas', '1. kale', '  more', '    code', '> said'],
	...[
		'```',
		'<div>',
		'</div>',
		'<!--',
		'-->',
		'<List> of',
		'| a | b |',
		'| - | - |',
		'$$',
		'a\0\r',
	],
];

test('a text that is read in parts gives the same HTML as read whole', () => {
	fc.assert(
		fc.property(fc.array(fc.constantFrom(...LINES), { maxLength: 20, size: 'max' }), (lines) => {
			const text = lines.join('\n');
			expect(markdownToHtml(text, 1)).toBe(markdownToHtml(text));
		}),
		{ seed: 1, numRuns: 1000 },
	);
});

test("links may take from their definitions as much as the whole text's length, and no more", () => {
	const definition = (at) => `[${at}]: /${'commit'.repeat(20)}\n`;
	const numbers = Array.from({ length: 3000 }, (_, at) => at);
	const log = numbers.map((at) => `[${at}]\n\n`).join('') + numbers.map(definition).join('');
	expect(markdownToHtml(log).match(/<a /g)).toHaveLength(3000);
	const repeated = '[0]\n\n'.repeat(60_000) + definition(0);
	expect(markdownToHtml(repeated).match(/<a /g).length).toBeLessThan(3000);
});

test('a long table of short rows stays a table', () => {
	const table = `${'| a '.repeat(7)}|\n${'| - '.repeat(7)}|\n${'| beans |\n'.repeat(12_000)}`;
	expect(markdownToHtml(table).match(/<tr>/g)).toHaveLength(12_001);
});
