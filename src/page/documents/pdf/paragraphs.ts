import { commonest } from './geometry';
import { BULLET } from './lines';
import { isMostlyRightToLeft } from './right-to-left';
import type { PageLine } from './running-lines';

const NUMBERED = /^\(?(\d{1,3})[.)]\s/;
const MAX_FOOTNOTES = 20;
const SENTENCE_END = /[.!?:。！？]["”’)]?$/;

/** In font sizes. A line that goes on mid-sentence shows the spacing inside a paragraph. */
export function usualStepOf(lines: PageLine[]): number {
	const steps = lines
		.slice(1)
		.flatMap((line, index) =>
			SENTENCE_END.test(lines[index].text) || lines[index].size !== line.size
				? []
				: stepBetween(lines[index], line),
		);
	return (
		commonest(steps.filter((step) => step > 0.8 && step < 2.5).map((step) => [step, 1])) || 1.2
	);
}

export function paragraphsOf(lines: PageLine[], usualStep: number, bodySize: number): PageLine[][] {
	const paragraphs: PageLine[][] = [];
	let open: PageLine[] | undefined;
	lines.forEach((line, at) => {
		const before = lines[at - 1];
		// Footnotes end a page or a column in the middle of a sentence, and come after its paragraph.
		const resumes = before && (line.page !== before.page || line.y < before.y);
		const paragraph = resumes
			? paragraphs
					.slice(-MAX_FOOTNOTES)
					.findLast(
						(earlier) =>
							earlier[0].size >= line.size * 0.95 && earlier.at(-1)!.page === before.page,
					)
			: open;
		open = paragraph && continues(paragraph, line, usualStep, bodySize) ? paragraph : [];
		if (open.length === 0) paragraphs.push(open);
		open.push(line);
	});
	return paragraphs;
}

function continues(
	paragraph: PageLine[],
	line: PageLine,
	usualStep: number,
	bodySize: number,
): boolean {
	const last = paragraph[paragraph.length - 1];
	if (Math.abs(line.size - last.size) > 0.5 || BULLET.test(line.text)) return false;
	const step = stepBetween(last, line);
	const ended = SENTENCE_END.test(last.text);
	const first = paragraph[0];
	if (first.monospaced && last.monospaced) {
		if (line.monospaced) return step > 0 && step < usualStep * 2.5;
		if (paragraph.length > 1) return false;
	}
	const [itemNumber, lineNumber] = [first, line].map(({ text }) => NUMBERED.exec(text)?.[1]);
	if (Number(lineNumber) === Number(itemNumber) + 1 || (last.gapped && line.gapped)) return false;
	if (/ … \S+$/.test(last.text)) return false;
	const goesOn = !ended && /^\p{Ll}/u.test(line.text);
	if (
		last.bold !== line.bold &&
		!goesOn &&
		(line.bold
			? ended
			: paragraph.every(({ bold }) => bold) && last.right < line.right - 3 * line.size)
	)
		return false;
	const firstWord = ((line.right - line.left) * (line.text.indexOf(' ') + 1)) / line.text.length;
	const brokeBefore = (margin: number): boolean => margin - last.right > firstWord + 2 * line.size;
	// At a new page or column, spacing tells nothing.
	if (line.page !== last.page || step < 0) {
		const above = paragraph.at(-2);
		return goesOn || (!ended && !lineNumber && above !== undefined && !brokeBefore(above.right));
	}
	if (step > usualStep * 1.2 || (line.monospaced && last.text.endsWith(':'))) return false;
	if (goesOn) return true;
	// Such a line ends on the left.
	if (isMostlyRightToLeft(last.text)) return last.left - line.left < 5 * line.size;
	// Even a newspaper's column is wider than this.
	if (last.size <= bodySize && last.right - last.left < 8 * last.size) return false;
	const indented =
		line.left - last.left > line.size && !BULLET.test(last.text) && !NUMBERED.test(last.text);
	const margin = Math.max(line.right, first.left < last.right ? first.right : 0);
	return !brokeBefore(margin) && !(ended && (indented || lineNumber));
}

/** How far down the second line is, in font sizes. */
function stepBetween(above: PageLine, below: PageLine): number {
	return Math.round(((below.y - above.y) / (below.size || 1)) * 10) / 10;
}
