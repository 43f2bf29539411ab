import { readFileSync } from 'node:fs';
import type * as Anydoc from '@firecrawl/anydoc-wasm';
import { KEPT_MEMORY, MAX_MEMORY, WASM_PAGE } from '../memory';

export interface Engine extends Pick<typeof Anydoc, 'formatFromBytes' | 'toDocument'> {
	memory: { buffer: ArrayBuffer };
}

/** The module's memory section: one memory, with a least size and no greatest. */
const OPEN_MEMORY = Buffer.from([5, 3, 1, 0]);

let shared: Engine | undefined;

/** An engine that has failed, or has grown large, is not used again. */
export function withAnydoc<T>(work: (engine: Engine) => T): T {
	const engine = shared ?? start();
	shared = undefined;
	const result = work(engine);
	if (engine.memory.buffer.byteLength <= KEPT_MEMORY) shared = engine;
	return result;
}

/**
 * The package holds one instance for the life of a worker, and one that has run out of memory stays
 * full. So its loader runs as a function, which can run again. The package's version is pinned for this.
 */
function start(): Engine {
	const path = require.resolve('@firecrawl/anydoc-wasm');
	const loader = readFileSync(path, 'utf8').replace(/^export (?:\{.*)?|import\.meta/gm, (found) =>
		found.startsWith('import') ? '({})' : '',
	);
	const create = new Function(
		'module',
		`${loader}; return { formatFromBytes, toDocument, memory: initSync({ module }).memory };`,
	);
	return create(withMemoryLimit(readFileSync(path.replace(/\.js$/, '_bg.wasm'))));
}

/** Only a module itself can limit its memory (WebAssembly core specification, 5.5.8). */
function withMemoryLimit(wasm: Buffer): Buffer {
	const at = wasm.indexOf(OPEN_MEMORY);
	const pages = MAX_MEMORY / WASM_PAGE;
	const limited = Buffer.from([5, 5, 1, 1, wasm[at + 4], (pages & 0x7f) | 0x80, pages >> 7]);
	return Buffer.concat([wasm.subarray(0, at), limited, wasm.subarray(at + 5)]);
}
