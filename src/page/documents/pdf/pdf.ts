import { PageError } from '../../../errors';
import type { ReadDocument } from '../document-html';
import { outOfMemory } from '../memory';
import { LEADER, lineOf, typedText, type Line } from './lines';
import { pagesToHtml, type PagePart } from './pdf-html';
import { Pdfium } from './pdfium';
import { insertValues, readAnnotations } from './read-annotations';
import { readPaths } from './read-paths';
import { readWords, SLANTED } from './read-words';
import { isTable, partsOf } from './reading-order';
import type { PageLine } from './running-lines';

/** Why a page gave no text. */
type Unread = 'blank' | 'unmapped' | 'damaged';

const UNREAD: Record<Unread, { some: string; all: string }> = {
	blank: {
		some: 'are blank or scanned and gave no text',
		all: 'The PDF has no text layer, so it is probably scanned. Run it through text recognition (OCR) first.',
	},
	unmapped: {
		some: 'have fonts that do not say which letters they draw, and gave no text',
		all: "The PDF's fonts do not say which letters they draw, so its text cannot be read. Export it again, or run it through text recognition (OCR).",
	},
	damaged: {
		some: 'are damaged and gave no text',
		all: 'The PDF is damaged and cannot be read. Check that it opens in a PDF viewer, and save it again from there.',
	},
};
/** The errors of FPDF_GetLastError for a wrong password and an unknown kind of protection. */
const LOCKED = [4, 5];

/** A PDF's text layer as HTML. Pages without one are named, never passed over in silence. */
export async function readPdf(bytes: Uint8Array): Promise<ReadDocument> {
	const { pages, ...about } = await Pdfium.use((pdfium) => {
		try {
			const read = readDocument(pdfium, bytes);
			if (!pdfium.outOfMemory) return read;
		} catch (error) {
			if (!pdfium.outOfMemory)
				throw (error as Error).name === 'RuntimeError' ? unreadable('damaged') : error;
		}
		throw outOfMemory('PDF');
	});
	if (!pages.some(Array.isArray))
		throw unreadable((pages.find((page) => page !== 'blank') ?? pages[0] ?? 'damaged') as Unread);
	const warnings = Object.entries(UNREAD).flatMap(([reason, { some }]) => {
		const numbers = pages.flatMap((page, at) => (page === reason ? at + 1 : []));
		const listed = numbers.slice(0, 20).join(', ') + (numbers.length > 20 ? ' and more' : '');
		return numbers.length > 0 ? `These pages of the PDF ${some}: ${listed}.` : [];
	});
	const body = pagesToHtml(pages.map((page) => (Array.isArray(page) ? page : [])));
	return { ...about, body, warnings, paged: true };
}

function unreadable(reason: Unread): PageError {
	return new PageError('unsupported_type', UNREAD[reason].all);
}

function readDocument(
	pdfium: Pdfium,
	bytes: Uint8Array,
): Omit<ReadDocument, 'body'> & { pages: (PagePart[] | Unread)[] } {
	const { api, wrapped } = pdfium;
	const file = pdfium.store(bytes);
	const document = wrapped.FPDF_LoadMemDocument(file, bytes.length, '');
	if (!document) {
		if (!LOCKED.includes(api.FPDF_GetLastError())) throw unreadable('damaged');
		throw new PageError(
			'unsupported_type',
			'The PDF is locked with a password. Use a copy without one.',
		);
	}
	const formInfo = api.PDFiumExt_OpenFormFillInfo();
	const form = api.PDFiumExt_InitFormFillEnvironment(document, formInfo);
	const pages = Array.from({ length: api.FPDF_GetPageCount(document) }, (_, index) => {
		const page = pdfium.outOfMemory ? 0 : api.FPDF_LoadPage(document, index);
		if (!page) return 'damaged';
		const parts = readPage(pdfium, { document, form, page }, index + 1);
		api.FPDF_ClosePage(page);
		return parts;
	});
	const [title, author, description] = ['Title', 'Author', 'Subject'].map((key) =>
		pdfium.text((to, size) => wrapped.FPDF_GetMetaText(document, key, to, size)),
	);
	const language = pdfium.text((to, size) => api.EPDFCatalog_GetLanguage(document, to, size));
	api.PDFiumExt_ExitFormFillEnvironment(form);
	api.PDFiumExt_CloseFormFillInfo(formInfo);
	api.FPDF_CloseDocument(document);
	api.free(file);
	return { pages, title, author, description, language };
}

function readPage(
	pdfium: Pdfium,
	handles: { document: number; form: number; page: number },
	page: number,
): PagePart[] | Unread {
	const { links, values } = readAnnotations(pdfium, handles);
	const layers = readWords(pdfium, handles.page, links);
	if (!layers) return 'unmapped';
	insertValues(layers[0], values);
	const slanted = layers[SLANTED].map(({ text }) => text).join(' ');
	const parts = layers
		.slice(0, SLANTED)
		.map((words, turns) => ({ words, turns }))
		.filter(({ words }) => words.length > 0)
		.sort((a, b) => b.words.length - a.words.length)
		.flatMap(({ words, turns }) => partsOf({ words, ...readPaths(pdfium, handles.page, turns) }))
		.map((part): PagePart => (isTable(part) ? { ...part, page } : pageLine(part, page)));
	// A stamp or a watermark is like a running foot: small, apart, and the same on each page.
	if (slanted)
		parts.push(pageLine(lineOf([{ ...layers[SLANTED][0], text: slanted, y: 1e5, size: 1 }]), page));
	return parts.length > 0 ? parts : 'blank';
}

function pageLine(
	{ words, text, html, left, right, y, size, bold, monospaced }: Line,
	page: number,
): PageLine {
	const gapped = words.some((word, at) => at > 0 && word.left - words[at - 1].right > size * 3);
	return {
		text: text.replace(LEADER, ' … '),
		html: html.replace(LEADER, ' … '),
		left,
		right,
		y,
		size,
		bold,
		monospaced,
		page,
		gapped,
		typed: monospaced ? typedText(words) : text,
	};
}
