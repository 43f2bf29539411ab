import { randomUUID } from 'node:crypto';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const IN_MEMORY = 4_000_000;

/**
 * Holds any number of JSON values for later. What does not fit in a few megabytes goes to a temporary
 * file that has no name, so that not even a kill leaves it behind.
 */
export class Spool<T> {
	private readonly lines: string[] = [];
	private length = 0;
	private file?: FileHandle;
	/** The bytes of each part of the file. */
	private readonly parts: number[] = [];

	constructor(private readonly inMemory = IN_MEMORY) {}

	async add(value: T): Promise<void> {
		const line = JSON.stringify(value);
		this.lines.push(line);
		this.length += line.length;
		if (this.length <= this.inMemory) return;
		const part = Buffer.from(this.takeLines());
		await (this.file ??= await openUnnamed()).appendFile(part);
		this.parts.push(part.length);
	}

	/** Gives what was added, in order, and leaves the spool empty. */
	async *drain(): AsyncGenerator<T> {
		let position = 0;
		for (const size of this.parts.splice(0)) {
			const { buffer } = await this.file!.read(Buffer.alloc(size), 0, size, position);
			position += size;
			yield* JSON.parse(buffer.toString()) as T[];
		}
		await this.close();
		yield* JSON.parse(this.takeLines()) as T[];
	}

	async close(): Promise<void> {
		await this.file?.close();
		this.file = undefined;
	}

	private takeLines(): string {
		this.length = 0;
		return `[${this.lines.splice(0).join()}]`;
	}
}

async function openUnnamed(): Promise<FileHandle> {
	const path = join(tmpdir(), `crawl4ai-${randomUUID()}`);
	const file = await open(path, 'ax+', 0o600);
	await unlink(path);
	return file;
}
