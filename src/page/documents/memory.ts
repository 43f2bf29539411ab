import { PageError } from '../../errors';
import { allowance } from '../allowance';

const MB = 1024 * 1024;

export const WASM_PAGE = 65_536;
/** What an engine may take for one file. A worker's heap limit does not cover WebAssembly. */
export const MAX_MEMORY = Math.min(512 * MB, allowance.bytes);
/** WebAssembly never gives memory back, so a larger engine is dropped after its file. */
export const KEPT_MEMORY = 64 * MB;

export function outOfMemory(kind: string): PageError {
	allowance.wasShort ||= MAX_MEMORY === allowance.bytes;
	return new PageError(
		'too_large',
		`The ${kind} needs more than the limit of ${MAX_MEMORY / MB} MB of memory to unpack. Split it into smaller files${/Excel|OpenDocument/.test(kind) ? ', or save a large sheet as CSV' : ''}.`,
	);
}
