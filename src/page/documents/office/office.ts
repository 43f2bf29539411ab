import type { Block, ConvertErrorCode, Document, Format } from '@firecrawl/anydoc-wasm';
import { escapeUTF8 } from 'entities';
import { PageError } from '../../../errors';
import { PAGE_ATTRIBUTE } from '../../blocks/page-numbers';
import { unsupportedType, type MediaType } from '../../formats';
import { isJunkTitle, type ReadDocument } from '../document-html';
import { outOfMemory } from '../memory';
import { withAnydoc } from './anydoc';
import { BlockWriter, plainText } from './blocks-html';
import { showDates } from './dates';
import { markSlides, propertiesOf, sheetsOf, SLIDE_MARK } from './outline';
import { pack, unpack, type Parts } from './package';
import { markRaisedText, withRaisedText } from './raised-text';

const KINDS: [RegExp, string][] = [
	[/\.do[ct].?$|word/i, 'Word document'],
	[/\.xls.?$|excel|spreadsheetml/i, 'Excel workbook'],
	[/\.pp[ts].?$|powerpoint|presentationml/i, 'PowerPoint presentation'],
	[/\.od[tsp]$|opendocument/i, 'OpenDocument file'],
	[/epub/i, 'EPUB book'],
	[/rtf$/i, 'RTF document'],
];
const DEFAULT_SHEET_NAME =
	/^(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|planilha|blad|arkusz|лист) ?1$/i;

/** Word, Excel, PowerPoint, OpenDocument, RTF and EPUB. The bytes say which; the type only words a failure. */
export async function readOffice(bytes: Uint8Array, type: MediaType): Promise<ReadDocument> {
	const kind =
		KINDS.find(([pattern]) => pattern.test(type.name ?? '') || pattern.test(type.essence))?.[1] ??
		'Office file';
	try {
		const parts: Parts | null =
			bytes[0] === 0x50 && bytes[1] === 0x4b ? await unpack(bytes, kind) : null;
		if (
			parts &&
			!['[Content_Types].xml', 'mimetype', 'META-INF/container.xml', 'content.xml'].some((path) =>
				parts.has(path),
			)
		) {
			throw unsupportedType({ essence: 'application/zip' });
		}
		if (parts) for (const prepare of [markSlides, markRaisedText, showDates]) prepare(parts);
		const file = parts ? pack(parts) : bytes;
		const [format, document] = withAnydoc(
			({ formatFromBytes, toDocument }): [Format | undefined, Document] => [
				formatFromBytes(file),
				toDocument(file),
			],
			file.length,
		);
		const read = bodyOf(document, format, parts ?? new Map());
		return { ...(parts && propertiesOf(parts)), ...read, body: withRaisedText(read.body) };
	} catch (error) {
		throw error instanceof PageError ? error : failure(error as Error, kind, bytes);
	}
}

function failure(
	error: Error & { code?: ConvertErrorCode },
	kind: string,
	bytes: Uint8Array,
): PageError {
	// A locked file of the newer formats is wrapped in a container of the older, with a stream of this name.
	if (
		error.code === 'encrypted' ||
		/encrypted/.test(error.message) ||
		Buffer.from(bytes).includes('EncryptedPackage', 0, 'utf16le')
	) {
		return new PageError(
			'unsupported_type',
			`The ${kind} is locked with a password or copy protection. Save a copy without it, and use that.`,
		);
	}
	// Rust stops at an "unreachable" when it gets no more memory.
	if (error.name === 'RuntimeError') return outOfMemory(kind);
	if (error.code === 'resourceLimit') {
		return new PageError(
			'too_large',
			`The ${kind} has more in it than can be read at once (${error.message.slice(0, 200)}). Split it into smaller files, or save a large sheet as CSV.`,
		);
	}
	return new PageError(
		'unsupported_type',
		`The ${kind} is damaged, or is not what its name says. Check that it opens, and save it again from there.`,
	);
}

function bodyOf(
	{ blocks, notes }: Document,
	format: Format | undefined,
	parts: Parts,
): ReadDocument {
	const isSheets = format === 'xlsx' || format === 'ods';
	const writer = new BlockWriter(
		notes,
		isSheets ? 'sheets' : /^(?:pptx?|odp)$/.test(format ?? '') ? 'slides' : 'text',
	);
	if (isSheets) return sheetsBody(blocks, writer, parts);
	const isMark = ({ content }: Block): boolean => plainText(content) === SLIDE_MARK;
	if (blocks.some(isMark)) {
		const slides = split(blocks, isMark).map((own, at) =>
			section(at + 1, writer.blocks(own.filter((block) => !isMark(block)))),
		);
		return { body: slides.join('') + writer.footnotes(), paged: true };
	}
	// anydoc opens a book with its stated title.
	const start =
		format === 'epub' && blocks[0]?.level === 1 && isJunkTitle(plainText(blocks[0].content))
			? 1
			: 0;
	return { body: writer.blocks(blocks.slice(start)) + writer.footnotes() };
}

function sheetsBody(blocks: Block[], writer: BlockWriter, parts: Parts): ReadDocument {
	const sheets = sheetsOf(parts);
	const hidden = sheets.filter(({ isHidden }) => isHidden).map(({ name }) => name);
	const shown = sheets.filter(({ isHidden }) => !isHidden);
	const body = split(blocks, ({ kind }) => kind === 'heading').map((own, at) => {
		const isNamed = own[0].kind === 'heading';
		const name = isNamed ? plainText(own[0].content) : shown.length === 1 ? shown[0].name : '';
		if (hidden.includes(name)) return '';
		const heading = isNamed || DEFAULT_SHEET_NAME.test(name) ? '' : `<h2>${escapeUTF8(name)}</h2>`;
		return section(
			sheets.findIndex((sheet) => sheet.name === name) + 1 || at + 1,
			heading + writer.blocks(own),
		);
	});
	const warnings =
		hidden.length > 0
			? [
					`These sheets are hidden and were not read: ${hidden.join(', ')}. To have them read, unhide them.`,
				]
			: [];
	return { body: body.join('') + writer.footnotes(), paged: true, warnings };
}

function section(number: number, html: string): string {
	return `<section ${PAGE_ATTRIBUTE}=${number}>${html}</section>`;
}

function split(blocks: Block[], isFirst: (block: Block) => boolean): Block[][] {
	const groups: Block[][] = [];
	for (const block of blocks) {
		if (groups.length === 0 || isFirst(block)) groups.push([block]);
		else groups[groups.length - 1].push(block);
	}
	return groups;
}
