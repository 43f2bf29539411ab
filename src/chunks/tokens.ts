import type * as Encoding from './cl100k';

/** A page may well quote `<|endoftext|>`, and there it is text like any other. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

let encoding: typeof Encoding | undefined;

/** Counts in cl100k_base, the encoding of OpenAI's embedding models. Its tables load on first use. */
export function countTokens(text: string): number {
	encoding ??= require('./cl100k.js') as typeof Encoding;
	return encoding.countTokens(text, AS_TEXT);
}

/** No token is longer. */
const LONGEST_TOKEN = 128;

/** The count, or Infinity for a text so long that it must be over the limit. */
export function countUpTo(text: string, limit: number): number {
	return text.length > limit * LONGEST_TOKEN ? Infinity : countTokens(text);
}
