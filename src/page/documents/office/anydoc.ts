import { readFileSync } from 'node:fs';
import type * as Anydoc from '@firecrawl/anydoc-wasm';
import { KEPT_MEMORY, MAX_MEMORY, WASM_PAGE } from '../memory';

export interface Engine extends Pick<typeof Anydoc, 'formatFromBytes' | 'toDocument'> {
	memory: { buffer: ArrayBuffer };
	malloc(bytes: number, alignment: number): number;
	free(pointer: number, bytes: number, alignment: number): void;
}

/** The module's memory section: one memory, with a least size and no greatest. */
const OPEN_MEMORY = Buffer.from([5, 3, 1, 0]);

/** Generous: a byte of a usual sheet takes the engine 20. */
const MEMORY_PER_BYTE = 64;

let shared: Engine | undefined;
let createEngine: (() => Engine) | undefined;

/** An engine that has failed, or has grown large, is not used again. */
export function withAnydoc<T>(work: (engine: Engine) => T, fileBytes = 0): T {
	const engine = shared ?? (createEngine ??= load())();
	shared = undefined;
	if (fileBytes * MEMORY_PER_BYTE > KEPT_MEMORY) makeRoom(engine, fileBytes * MEMORY_PER_BYTE);
	const result = work(engine);
	if (engine.memory.buffer.byteLength <= KEPT_MEMORY) shared = engine;
	return result;
}

/**
 * The engine grows by 64 KB at a time, and V8 answers each growth of a large memory with a full garbage
 * collection. So its allocator is given one large block. What stays unused of that takes no real memory.
 */
function makeRoom({ memory, malloc, free }: Engine, bytes: number): void {
	const size = Math.min(bytes, MAX_MEMORY - memory.buffer.byteLength - 2 * WASM_PAGE);
	if (size > 0) free(malloc(size, 1), size, 1);
}

/**
 * The package holds one instance for the life of a worker, and one that has run out of memory stays
 * full. So its loader runs as a function, which can run again. The package's version is pinned for this.
 */
function load(): () => Engine {
	const path = require.resolve('@firecrawl/anydoc-wasm');
	const loader = readFileSync(path, 'utf8').replace(/^export (?:\{.*)?|import\.meta/gm, (found) =>
		found.startsWith('import') ? '({})' : '',
	);
	const create = new Function(
		'module',
		`${loader}; const { memory, __wbindgen_export: malloc, __wbindgen_export4: free } = initSync({ module });
		return { formatFromBytes, toDocument, memory, malloc, free };`,
	);
	const wasm = withMemoryLimit(readFileSync(path.replace(/\.js$/, '_bg.wasm')));
	const compiled = new WebAssembly.Module(wasm);
	return () => create(compiled);
}

/** Only a module itself can limit its memory (WebAssembly core specification, 5.5.8). */
function withMemoryLimit(wasm: Buffer): Buffer<ArrayBuffer> {
	const at = wasm.indexOf(OPEN_MEMORY);
	const pages = MAX_MEMORY / WASM_PAGE;
	const limited = Buffer.from([5, 5, 1, 1, wasm[at + 4], (pages & 0x7f) | 0x80, pages >> 7]);
	return Buffer.concat([wasm.subarray(0, at), limited, wasm.subarray(at + 5)]);
}
