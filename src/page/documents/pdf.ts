import { escapeUTF8 } from 'entities';
import { PageError } from '../../errors';
import { layoutToHtml } from './pdf-layout';
import type { TextRun } from './pdf-lines';

interface PdfText {
	pages: TextRun[][];
	info: { Title?: unknown; Author?: unknown; Subject?: unknown; Language?: unknown };
}

/** A PDF's text layer as HTML. Pages without one are named, never passed over in silence. */
export async function pdfToHtml(bytes: Uint8Array): Promise<{ html: string; warnings: string[] }> {
	const { pages, info } = await readPdf(bytes);
	const blank = pages.flatMap((runs, page) => (runs.some((run) => run.str.trim()) ? [] : page + 1));
	if (blank.length === pages.length) {
		throw new PageError(
			'unsupported_type',
			'The PDF has no text layer, so it is probably scanned. Run it through text recognition (OCR) first.',
		);
	}
	const text = (value: unknown): string => (typeof value === 'string' ? escapeUTF8(value) : '');
	const head = `<html lang="${text(info.Language)}"><title>${text(info.Title)}</title><meta name="author" content="${text(info.Author)}"><meta name="description" content="${text(info.Subject)}">`;
	const listed = blank.slice(0, 20).join(', ') + (blank.length > 20 ? ' and more' : '');
	return {
		html: head + layoutToHtml(pages),
		warnings: blank.length
			? [`These pages of the PDF are blank or scanned and gave no text: ${listed}.`]
			: [],
	};
}

async function readPdf(bytes: Uint8Array): Promise<PdfText> {
	const { extractTextItems, getDocumentProxy, getMeta } = await import('unpdf');
	try {
		// A copy, since pdf.js takes the buffer for itself.
		const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
		try {
			return { pages: (await extractTextItems(pdf)).items, info: (await getMeta(pdf)).info };
		} finally {
			await pdf.loadingTask.destroy();
		}
	} catch (error) {
		const locked = (error as Error).name === 'PasswordException';
		throw new PageError(
			'unsupported_type',
			locked
				? 'The PDF is locked with a password. Use a copy without one.'
				: 'The PDF is damaged and cannot be read. Check that it opens in a PDF viewer.',
		);
	}
}
