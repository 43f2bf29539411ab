/** Words are known by this many bits of their hash. The model's weights are stored under them. */
export const HASH_BITS = 18;
export const HASH_START = 0x811c9dc5 | 0;

/** One step of FNV-1a. It multiplies by 0x01000193, and spares the call that `Math.imul` is in young code. */
export function mix(hash: number, code: number): number {
	const mixed = hash ^ code;
	return (mixed * 0x193 + (mixed << 24)) | 0;
}

export function finish(hash: number): number {
	return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> (32 - HASH_BITS);
}

/** All the bits of a word's hash, for lists in which two words must not be taken for each other. */
export function hashWord(word: string): number {
	let hash = HASH_START;
	for (let at = 0; at < word.length; at++) hash = mix(hash, word.charCodeAt(at));
	return hash;
}
