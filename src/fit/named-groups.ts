import type { Groups } from './groups';
import { hashWord } from './hash';

/** Finds the groups with one of some name words or tags (`<label`), where a mark is too broad. */
export function namedGroups(words: string): (groups: Groups) => number[] {
	const hashes = words.split(' ').map(hashWord);
	// A page has thousands of name words, and their last bits rule out nearly all.
	const mayMatch = new Uint8Array(256);
	for (const hash of hashes) mayMatch[hash & 255] = 1;
	return ({ nameOwners, nameWords }) => {
		const found: number[] = [];
		for (let at = 0; at < nameWords.length; at++) {
			const word = nameWords[at];
			if (mayMatch[word & 255] && nameOwners[at] > 0 && hashes.includes(word))
				found.push(nameOwners[at]);
		}
		return found;
	};
}
