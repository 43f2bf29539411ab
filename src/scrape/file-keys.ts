import { createHash } from 'node:crypto';

/** A file that the user gave. */
export interface GivenFile {
	/** Empty when it has none. */
	name: string;
	folder?: string;
}

/**
 * Names the files of one run for their chunks' ids. A file is known by its path, so that a revised
 * file keeps the ids of its unchanged chunks. Its bytes decide where the path cannot: for a file
 * without a name, and for a second one of the same name.
 */
export class FileKeys {
	private readonly firstDigests = new Map<string, string>();

	keyOf({ name, folder }: GivenFile, body: Uint8Array | string): string {
		const path = (folder ? `${folder}/${name}` : name).normalize('NFC');
		const digest = createHash('sha256').update(body).digest('hex');
		if (!this.firstDigests.has(path)) this.firstDigests.set(path, digest);
		return name && this.firstDigests.get(path) === digest ? path : `${path}\n${digest}`;
	}
}
