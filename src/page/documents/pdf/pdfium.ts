import { readFileSync } from 'node:fs';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { KEPT_MEMORY, MAX_MEMORY, WASM_PAGE } from '../memory';

type Functions = Omit<WrappedPdfiumModule, 'pdfium'>;

interface Exports extends Functions {
	memory: { buffer: ArrayBuffer; grow(pages: number): number };
	malloc(bytes: number): number;
	free(pointer: number): void;
}

const SCRATCH_BYTES = 65_536;

let shared: Pdfium | undefined;

/** Chromium's PDF engine, as WebAssembly. It holds the character maps of Chinese, Japanese and Korean. */
export class Pdfium {
	/** The C functions, called directly. Those for handles give 0 when they fail. */
	readonly api: Exports;
	/** Where functions write their results. */
	readonly out: number;
	outOfMemory = false;
	private heap: DataView;

	private constructor(readonly wrapped: WrappedPdfiumModule) {
		this.api = wrapped.pdfium.wasmExports as unknown as Exports;
		const { memory } = this.api;
		const grow = memory.grow.bind(memory);
		memory.grow = (pages) => {
			this.outOfMemory = memory.buffer.byteLength + pages * WASM_PAGE > MAX_MEMORY;
			if (this.outOfMemory) throw new RangeError('out of memory');
			const before = grow(pages);
			this.heap = new DataView(memory.buffer);
			return before;
		};
		this.heap = new DataView(memory.buffer);
		this.api.PDFiumExt_Init();
		this.out = this.api.malloc(SCRATCH_BYTES);
	}

	/** An engine that has failed, or has grown large, is not used again. */
	static async use<T>(work: (pdfium: Pdfium) => T): Promise<T> {
		const pdfium = shared ?? (await Pdfium.start());
		shared = undefined;
		const result = work(pdfium);
		if (pdfium.heap.byteLength <= KEPT_MEMORY) shared = pdfium;
		return result;
	}

	private static async start(): Promise<Pdfium> {
		const wasmBinary = readFileSync(require.resolve('@embedpdf/pdfium/pdfium.wasm'));
		const silent = (): void => {};
		return new Pdfium(await init({ wasmBinary, print: silent, printErr: silent } as object));
	}

	/** Copies bytes into the engine. The caller frees them. */
	store(bytes: Uint8Array): number {
		const pointer = this.api.malloc(bytes.length);
		new Uint8Array(this.heap.buffer).set(bytes, pointer);
		return pointer;
	}

	float(index: number): number {
		return this.heap.getFloat32(this.out + 4 * index, true);
	}

	floats(count: number): number[] {
		return Array.from({ length: count }, (_, index) => this.float(index));
	}

	double(index: number): number {
		return this.heap.getFloat64(this.out + 8 * index, true);
	}

	integer(index: number): number {
		return this.heap.getInt32(this.out + 4 * index, true);
	}

	/** Calls a function that fills a buffer with a string and gives the bytes that it needs. */
	text(
		fill: (buffer: number, size: number) => number,
		encoding: BufferEncoding = 'utf16le',
	): string {
		const length = fill(this.out, SCRATCH_BYTES);
		const fits = length <= SCRATCH_BYTES;
		const buffer = fits ? this.out : this.api.malloc(length);
		if (!fits) fill(buffer, length);
		const text = Buffer.from(this.heap.buffer, buffer, length).toString(encoding);
		if (!fits) this.api.free(buffer);
		return text.replaceAll('\0', '');
	}
}
