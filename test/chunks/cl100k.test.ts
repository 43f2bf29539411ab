import { countTokens as reference } from 'gpt-tokenizer/encoding/cl100k_base';
import fc from 'fast-check';
import { countTokens } from '../../src/chunks/cl100k';

const expectEqualCount = (text) =>
	expect([text, countTokens(text)]).toEqual([
		text,
		reference(text, { disallowedSpecial: new Set() }),
	]);

test("a count equals gpt-tokenizer's for any mix of words, numbers, signs and white space", () => {
	const parts = fc.oneof(
		fc.constantFrom(
			..." \n\r\t\u00a0\u0085\u3000\ufeff'’.(-=_sSſdMtlLvVrReEa19½٣é\u0301ßя語の🙂𝒜\ud83d",
		),
		fc.constantFrom(' ', '\n', "'", 'll', 've', ' the', 'Straße', 'ing', '<|endoftext|>', '2024'),
		fc.string({ unit: 'binary', maxLength: 2 }),
	);
	fc.assert(
		fc.property(fc.array(parts, { maxLength: 14 }), (all) => expectEqualCount(all.join(''))),
		{ seed: 1, numRuns: 5000 },
	);
});

test.each(['a', '=', ' ', 'ab', '東京都', 'Water it at dawn. '])(
	'a long run of "%s" is counted as gpt-tokenizer does',
	(part) => expectEqualCount(part.repeat(25_000)),
);
