import { unescape } from 'node:querystring';

/** In lower case and without accents, as an address would spell them. */
export function wordsOf(text: string): string[] {
	const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
	return plain.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words of a URL's path, query and fragment. */
export function addressWords(url: URL): string[] {
	return wordsOf(unescape(url.href.slice(url.origin.length)));
}

/** Whether two addresses differ in more than host, case and a closing slash. */
export function isElsewhere(asked: URL, reached: URL): boolean {
	return addressWords(asked).join() !== addressWords(reached).join();
}
