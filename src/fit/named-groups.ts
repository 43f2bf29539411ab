import type { Groups } from './groups';
import { hashWord } from './hash';

/** Finds the groups with one of some name words or tags (`<label`), where a mark is too broad. */
export function namedGroups(words: string): (groups: Groups) => Int32Array {
	const hashes = new Set(words.split(' ').map(hashWord));
	return ({ nameOwners, nameWords }) =>
		nameOwners.filter((group, at) => group > 0 && hashes.has(nameWords[at]));
}
