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
