import { upright, type Box, type Word } from './geometry';
import type { Pdfium } from './pdfium';
import type { PdfLink } from './read-annotations';
import { isRightToLeft } from './right-to-left';

/** Text at any other angle, such as a watermark, has this in place of its quarter turns. */
export const SLANTED = 4;

interface Font {
	bold: boolean;
	monospaced: boolean;
}

interface Style extends Font {
	size: number;
	turns: number;
}

const BOLD_NAME = /bold|black|heavy|demi|-medi$|-bd|cmbx|sfbx|cmb10/i;
const MONOSPACED_NAME = /courier|mono(?!type)|nimbusmon|consol|menlo|typewriter|cm\w{0,2}tt|sftt/i;
const FILL_AND_STROKE = 2;
/** PDFium's code for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
const SOFT_HYPHEN = 0xad;

/** TeX draws an accent as a character of its own, over the letter. */
const COMBINING = new Map(
	[...'`´ˆ˜¯˘˙¨˚˝ˇ¸˛'].map((accent, at) => [
		accent,
		'\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328'[at],
	]),
);
const UPRIGHT_SCRIPT = /^[\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\ufe10-\ufe4f\uff00-\uffef]$/;

/** A page's words by their quarter turns, or null if its fonts do not say which letters they draw. */
export function readWords(pdfium: Pdfium, page: number, links: PdfLink[]): Word[][] | null {
	const textPage = pdfium.api.FPDFText_LoadPage(page);
	const reader = new WordReader(pdfium, page, textPage, links);
	const layers = reader.read();
	pdfium.api.FPDFText_ClosePage(textPage);
	if (layers) moveVerticalWriting(layers);
	return layers;
}

class WordReader {
	private readonly layers: Word[][] = [[], [], [], [], []];
	private readonly fonts = new Map<number, Font>();
	private readonly visible: Box;
	private word: Word | null = null;
	private spaced = false;
	private lastLeft = 0;
	private hasRightToLeft = false;

	constructor(
		private readonly pdfium: Pdfium,
		page: number,
		private readonly textPage: number,
		private readonly links: PdfLink[],
	) {
		pdfium.api.FPDF_GetPageBoundingBox(page, pdfium.out);
		this.visible = this.box(0);
	}

	read(): Word[][] | null {
		const { api, out } = this.pdfium;
		const { textPage, visible } = this;
		const count = api.FPDFText_CountChars(textPage);
		let [object, unmapped] = [0, 0];
		let style!: Style;
		for (let index = 0; index < count; index++) {
			let code = api.FPDFText_GetUnicode(textPage, index);
			if (code === 32 || code === 160 || code === 13 || code === 10 || code === 9) {
				this.spaced = true;
				continue;
			}
			if (
				code === SOFT_HYPHEN ||
				(code === LINE_END_HYPHEN && api.FPDFText_IsHyphen(textPage, index))
			)
				code = 45;
			if (code < 32 || code === 0xfffe || code > 0x10ffff) {
				unmapped++;
				continue;
			}
			const own = api.FPDFText_GetTextObject(textPage, index);
			const isNewObject = own !== object || !style;
			if (isNewObject) style = this.styleAt(index, (object = own));
			api.FPDFText_GetLooseCharBox(textPage, index, out);
			const place = this.box(0);
			if (place.right < visible.left || place.left > visible.right) continue;
			if (place.bottom < visible.top || place.top > visible.bottom) continue;
			this.add(String.fromCodePoint(code), index, place, style, isNewObject);
		}
		return unmapped > count / 12 && this.lacksMaps(count) ? null : this.layers;
	}

	private add(char: string, index: number, place: Box, style: Style, isNewObject: boolean): void {
		const { word } = this;
		const { size, turns, bold, monospaced } = style;
		const { left, right } = turns % SLANTED === 0 ? place : this.box(turns);
		const href = this.links.length > 0 ? this.hrefAt(place) : null;
		const isRtl = char > '\u058f' && isRightToLeft(char);
		this.hasRightToLeft ||= isRtl;
		if (word && word.size === size && this.putsAccent(word, char, left, right)) return;
		const goesOn =
			word &&
			!this.spaced &&
			word === this.layers[turns].at(-1) &&
			(turns === SLANTED ||
				(word.size === size &&
					word.bold === bold &&
					word.href === href &&
					left >= this.lastLeft - size / 10 &&
					left - word.right < size / 2 &&
					// Right-to-left letters stay single, to be put in order by their places. A ligature is one.
					(left === this.lastLeft ||
						!(isRtl || (this.hasRightToLeft && isRightToLeft(word.text)))) &&
					(!(isNewObject || char >= '\u3000') ||
						Math.abs(this.baseline(index, turns) - word.y) < size / 8)));
		if (goesOn) {
			word.text += char;
			word.right = Math.max(word.right, right);
			word.monospaced &&= monospaced;
		} else {
			const y = this.baseline(index, turns);
			this.word = { text: char, left, right, y, size, bold, monospaced, spaced: this.spaced, href };
			this.layers[turns].push(this.word);
		}
		this.spaced = false;
		this.lastLeft = left;
	}

	private putsAccent(word: Word, char: string, left: number, right: number): boolean {
		const middle = (left + right) / 2;
		if (middle > word.right || middle < this.lastLeft || this.spaced) return false;
		const [before, after] = [COMBINING.get(word.text.slice(-1)), COMBINING.get(char)];
		if (!before && !after) return false;
		const letter = (before ? char : word.text.slice(-1)).replace('ı', 'i');
		word.text = word.text.slice(0, -1) + `${letter}${before ?? after}`.normalize('NFC');
		word.right = Math.max(word.right, right);
		return true;
	}

	private box(turns: number): Box {
		const { pdfium } = this;
		return upright(pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3), turns);
	}

	private baseline(index: number, turns: number): number {
		const { pdfium } = this;
		pdfium.api.FPDFText_GetCharOrigin(this.textPage, index, pdfium.out, pdfium.out + 8);
		const x = pdfium.double(0);
		const y = pdfium.double(1);
		return upright(x, y, x, y, turns % SLANTED).top;
	}

	private hrefAt({ left, right, top, bottom }: Box): string | null {
		const [x, y] = [(left + right) / 2, (top + bottom) / 2];
		const link = this.links.find(
			({ box }) => y >= box.top && y <= box.bottom && x >= box.left && x <= box.right,
		);
		return link?.href ?? null;
	}

	private styleAt(index: number, object: number): Style {
		const { pdfium, textPage } = this;
		const { api } = pdfium;
		api.FPDFText_GetMatrix(textPage, index, pdfium.out);
		const [a, b, c, d] = [pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3)];
		const nominal = api.FPDFText_GetFontSize(textPage, index);
		const scale = Math.abs(a * d - b * c) / (Math.hypot(a, b) || 1);
		const quarters = Math.atan2(b, a) / (Math.PI / 2) + (nominal < 0 ? 6 : 4);
		const font = this.fontOf(api.FPDFTextObj_GetFont(object));
		return {
			size: Math.round(Math.abs(nominal) * scale * 2) / 2 || 1,
			turns: Math.abs(quarters - Math.round(quarters)) > 0.06 ? SLANTED : Math.round(quarters) % 4,
			bold: font.bold || api.FPDFTextObj_GetTextRenderMode(object) === FILL_AND_STROKE,
			monospaced: font.monospaced,
		};
	}

	private fontOf(handle: number): Font {
		let font = this.fonts.get(handle);
		if (!font) {
			const { pdfium } = this;
			const name = pdfium.text(
				(to, size) => pdfium.api.FPDFFont_GetBaseFontName(handle, to, size),
				'latin1',
			);
			font = { bold: BOLD_NAME.test(name), monospaced: MONOSPACED_NAME.test(name) };
			this.fonts.set(handle, font);
		}
		return font;
	}

	private lacksMaps(count: number): boolean {
		let errors = 0;
		for (let index = 0; index < count; index++) {
			errors += this.pdfium.api.FPDFText_HasUnicodeMapError(this.textPage, index);
		}
		return errors > count / 2;
	}
}

/** Upright characters that follow each other downward read like text that is turned clockwise. */
function moveVerticalWriting(layers: Word[][]): void {
	const words = layers[0];
	const isUnder = (word?: Word, above?: Word): boolean =>
		!!word &&
		!!above &&
		word.text.length === 1 &&
		UPRIGHT_SCRIPT.test(word.text) &&
		UPRIGHT_SCRIPT.test(above.text) &&
		Math.abs(word.left - above.left) < word.size * 0.7 &&
		Math.abs(word.y - above.y - word.size) < word.size * 0.35;
	layers[0] = words.filter((word, at) => {
		if (!isUnder(word, words[at - 1]) && !isUnder(words[at + 1], word)) return true;
		layers[3].push({
			...word,
			left: word.y - word.size,
			right: word.y,
			y: -word.left,
			spaced: false,
		});
		return false;
	});
}
