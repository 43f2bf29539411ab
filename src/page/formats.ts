import { MIMEType } from 'node:util';
import { PageError } from '../errors';

/** What a body is. `other` stands for anything that cannot become Markdown. */
export type Format = 'html' | 'pdf' | 'text' | 'markdown' | 'json' | 'other';

export interface MediaType {
	format: Format;
	/** Such as `image/png`; empty when none was declared. */
	essence: string;
	charset?: string;
}

const MB = 1024 * 1024;
/** Node's parser takes quadratic time. */
const MAX_TYPE_LENGTH = 1000;

const BY_TYPE: [RegExp, Format][] = [
	[/^(text\/html|application\/xhtml\+xml)$/, 'html'],
	[/^application\/(x-)?pdf$/, 'pdf'],
	[/^text\/(x-)?markdown$/, 'markdown'],
	[/^text\/plain$/, 'text'],
	[/^(application|text)\/(.+\+)?json$/, 'json'],
];

const BY_NAME: [RegExp, Format][] = [
	[/\.x?html?$/i, 'html'],
	[/\.pdf$/i, 'pdf'],
	[/\.(md|mdx|markdown)$|(^|\/)llms(-full)?\.txt$/i, 'markdown'],
	[/\.txt$/i, 'text'],
	[/\.json$/i, 'json'],
];

/** Types that say only "a file", as object stores and download scripts send them. */
const VAGUE_TYPE = /^(application|binary)\/(octet-stream|(x-|force-)?download)$/;

/** Judges a body by its declared type and, where that says little, by its file name. */
export function mediaTypeOf(contentType: string | undefined, name: string): MediaType {
	const { essence, charset } = parseType(contentType);
	const declared = BY_TYPE.find(([pattern]) => pattern.test(essence))?.[1];
	const named = BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
	let format = declared ?? 'other';
	if (essence === '') format = named ?? 'html';
	else if (VAGUE_TYPE.test(essence)) format = named ?? 'other';
	else if (declared === 'text' && named === 'markdown') format = named;
	return { format, essence, charset };
}

function parseType(contentType = ''): Omit<MediaType, 'format'> {
	try {
		const type = new MIMEType(contentType.slice(0, MAX_TYPE_LENGTH));
		return { essence: type.essence, charset: type.params.get('charset') ?? undefined };
	} catch {
		return { essence: '' };
	}
}

/** The most bytes, after decompression, that a page of this format may have. */
export function sizeLimit(format: Format): number {
	return (format === 'pdf' ? 50 : 20) * MB;
}

export function tooLarge(limit: number): PageError {
	return new PageError(
		'too_large',
		`The page is larger than the limit of ${limit / MB} MB. Use a smaller page or a part of it.`,
	);
}

export function unsupportedType(essence: string): PageError {
	return new PageError(
		'unsupported_type',
		`This is a file of the type ${essence.slice(0, 100)}. Only HTML, PDF, plain text, Markdown and JSON can be read; for other files use the HTTP Request node.`,
	);
}
