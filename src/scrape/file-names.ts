import { createHash } from 'node:crypto';
import { unescape } from 'node:querystring';

/** File systems allow 255 bytes; this leaves room for a suffix, with four bytes a letter. */
const MAX_LETTERS = 55;
const MAX_ASCII = 150;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Gives pages file names that are safe on any system and differ, also where case does not count. */
export class FileNames {
	private readonly taken = new Set<string>();

	/** `https://example.com/docs/intro.html` becomes `example.com-docs-intro.md`. */
	next(url: string | null, fallback: string, extension = 'md'): string {
		const whole = slug(url ? readable(url) : fallback) || 'page';
		const limit = /^[ -~]*$/.test(whole) ? MAX_ASCII : MAX_LETTERS;
		const stem = [...whole].slice(0, limit).join('');
		const mark = createHash('sha256')
			.update(url ?? fallback)
			.digest('hex')
			.slice(0, 8);
		const isTaken = (name: string): boolean => this.taken.has(`${name}.${extension}`.toLowerCase());
		let name = stem === whole && !RESERVED_ON_WINDOWS.test(stem) ? stem : `${mark}-${stem}`;
		if (isTaken(name)) name = `${stem}-${mark}`;
		if (isTaken(name)) name = `${stem}-${mark}-${this.taken.size + 1}`;
		name = `${name}.${extension}`;
		this.taken.add(name.toLowerCase());
		return name;
	}
}

function readable(url: string): string {
	const { hostname, pathname, search } = new URL(url);
	return unescape(`${hostname}${pathname.replace(/\.(x?html?|md)$/i, '')}${search}`);
}

function slug(text: string): string {
	return text
		.normalize('NFC')
		.replace(/(?:[^\p{L}\p{M}\p{N}._]|\.{2,})+/gu, '-')
		.replace(/^[-.]+|[-.]+$/g, '');
}
