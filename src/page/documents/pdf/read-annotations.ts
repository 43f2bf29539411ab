import { centreY, upright, type Box, type Word } from './geometry';
import type { Pdfium } from './pdfium';

export interface PdfLink {
	box: Box;
	href: string;
}

/** What someone filled in or typed onto the page. It is not among the page's own text. */
export interface FormValue {
	box: Box;
	text: string;
}

const [LINK, FREE_TEXT, WIDGET] = [2, 3, 20];
const [PUSH_BUTTON, CHECKBOX, RADIO_BUTTON] = [1, 2, 3];
const HIDDEN = 0b10;
const PASSWORD = 1 << 13;
const MAX_ANNOTATIONS = 2000;

export function readAnnotations(
	pdfium: Pdfium,
	{ document, form, page }: { document: number; form: number; page: number },
): { links: PdfLink[]; values: FormValue[] } {
	const { api } = pdfium;
	const links: PdfLink[] = [];
	const values: FormValue[] = [];
	const count = Math.min(api.FPDFPage_GetAnnotCount(page), MAX_ANNOTATIONS);
	// This adds the widgets that the form itself does not list.
	const hasForm = count > 0 && api.FPDF_GetFormType(document) !== 0;
	if (hasForm) api.FORM_OnAfterLoadPage(page, form);
	for (let index = 0; index < count; index++) {
		const annotation = api.FPDFPage_GetAnnot(page, index);
		const kind =
			api.FPDFAnnot_GetFlags(annotation) & HIDDEN ? 0 : api.FPDFAnnot_GetSubtype(annotation);
		api.FPDFAnnot_GetRect(annotation, pdfium.out);
		const box = upright(pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3), 0);
		if (kind === LINK) {
			const action = api.FPDFLink_GetAction(api.FPDFAnnot_GetLink(annotation));
			const href = pdfium.text(
				(to, size) => api.FPDFAction_GetURIPath(document, action, to, size),
				'utf8',
			);
			if (href) links.push({ box, href });
		} else if (kind === WIDGET || kind === FREE_TEXT) {
			const text =
				kind === WIDGET
					? fieldValue(pdfium, form, annotation)
					: entry(pdfium, annotation, 'Contents');
			if (text.trim()) values.push({ box, text: text.trim() });
		}
		api.FPDFPage_CloseAnnot(annotation);
	}
	if (hasForm) api.FORM_OnBeforeClosePage(page, form);
	return { links, values };
}

function fieldValue(pdfium: Pdfium, form: number, widget: number): string {
	const { api } = pdfium;
	const type = api.FPDFAnnot_GetFormFieldType(form, widget);
	if (type < 0) return strayValue(pdfium, widget);
	if (type === PUSH_BUTTON || api.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD) return '';
	if (type === CHECKBOX || type === RADIO_BUTTON)
		return tick(api.FPDFAnnot_IsChecked(form, widget));
	// A choice shows its label, and stores a code.
	const chosen: string[] = [];
	for (let at = 0, count = api.FPDFAnnot_GetOptionCount(form, widget); at < count; at++) {
		if (!api.FPDFAnnot_IsOptionSelected(form, widget, at)) continue;
		chosen.push(
			pdfium.text((to, size) => api.FPDFAnnot_GetOptionLabel(form, widget, at, to, size)),
		);
	}
	return (
		chosen.join(', ') ||
		pdfium.text((to, size) => api.FPDFAnnot_GetFormFieldValue(form, widget, to, size))
	);
}

/** Merging PDFs often drops the form and keeps its widgets, which still show their values. */
function strayValue(pdfium: Pdfium, widget: number): string {
	const hasFlags = pdfium.wrapped.FPDFAnnot_GetNumberValue(widget, 'Ff', pdfium.out);
	if (hasFlags && pdfium.float(0) & PASSWORD) return '';
	const state = entry(pdfium, widget, 'AS');
	return state ? tick(state !== 'Off') : entry(pdfium, widget, 'V');
}

function tick(isChecked: boolean): string {
	return isChecked ? '☒' : '☐';
}

function entry(pdfium: Pdfium, annotation: number, key: string): string {
	return pdfium.text((to, size) =>
		pdfium.wrapped.FPDFAnnot_GetStringValue(annotation, key, to, size),
	);
}

/** Puts each value beside the nearest word on its line, or else after the last word above it. */
export function insertValues(words: Word[], values: FormValue[]): void {
	for (const { box, text } of values) {
		const distance = (word: Word): number =>
			Math.abs(word.left < box.left ? box.left - word.right : word.left - box.right);
		let [beside, above] = [-1, -1];
		words.forEach((word, at) => {
			const y = centreY(word);
			if (y < box.top) {
				if (above < 0 || word.y >= words[above].y) above = at;
			} else if (y < Math.min(box.bottom, box.top + 2 * word.size)) {
				if (beside < 0 || distance(word) < distance(words[beside])) beside = at;
			}
		});
		const { y = box.top + 10, size = 10 } = words[beside] ?? { size: words[above]?.size };
		const right = Math.min(box.right, box.left + (text.length * size) / 2);
		const value = {
			text,
			left: box.left,
			right,
			y,
			size,
			bold: false,
			monospaced: false,
			spaced: true,
			href: null,
		};
		words.splice(beside < 0 ? above + 1 : beside + Number(words[beside].left < box.left), 0, value);
	}
}
