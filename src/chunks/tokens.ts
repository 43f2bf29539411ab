import type * as Encoding from './cl100k';

let encoding: typeof Encoding | undefined;

/** Counts in cl100k_base, the encoding of OpenAI's embedding models. Its tables load on first use. */
export function countTokens(text: string): number {
	encoding ??= require('./cl100k.js') as typeof Encoding;
	return encoding.countTokens(text);
}

/** No token is longer. */
const LONGEST_TOKEN = 128;

/** The count, or Infinity for a text so long that it must be over the limit. */
export function countUpTo(text: string, limit: number): number {
	return text.length > limit * LONGEST_TOKEN ? Infinity : countTokens(text);
}
