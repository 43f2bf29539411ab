import { asNoise, countWords, isHeading, MOST_IN_LINE, NOISE_START, surroundingsOf } from './marks';
import { QUOTA, TIMES, VIEWED, VIEWS, VOTES, WORD_END, WORD_START } from './words';

const COUNT = String.raw`(?<![\d.,:/\p{Sc}])(?:\d{1,3}(?:[,.'\s]\d{3}){1,3}|\d{1,12}(?:[.,]\d{1,2})?)(?:\s?(?:[km]|tsd\.|mio\.|mil|тыс\.|млн|[万萬千만천])${WORD_END})?(?![\d%]|[.,:/-]\d)`;
const GAP = String.raw`[\s*_]{0,5}`;
const NOUN = `(?:${VIEWS}|${VOTES})`;
const LABEL = `${WORD_START}${NOUN}${GAP}[:：]${GAP}|(?:浏览|瀏覽|阅读|閱讀|조회수?)${GAP}\\(?`;

/** A label with a colon owns the number after it, so it is tried first. */
const COUNTER = new RegExp(
	`(?:${LABEL})${COUNT}(?:\\s?${TIMES}${WORD_END})?` +
		`|${WORD_START}${VIEWED}:?${GAP}${COUNT}${GAP}${TIMES}${WORD_END}` +
		`|${WORD_START}${COUNT}${GAP}(?:de\\s)?(?:${NOUN}${WORD_END}(?!${GAP}[:：])|points?(?=\\sby\\s))` +
		`|(?<=^|[|·•]\\s)${GAP}${VIEWS}${GAP}${COUNT}(?=${GAP}(?:$|[|·•]))`,
	'giu',
);
const CLUE = new RegExp(`${NOUN}(?![a-z])|${TIMES}(?![a-z])|points? by`, 'i');
const whole = (pattern: string): RegExp => new RegExp(`^[\\s*_>-]*${pattern}[\\s*_:]*$`, 'iu');
const ONLY_COUNT = whole(COUNT);
const ONLY_VIEWS = whole(VIEWS);
const ONLY_NOUN = whole(NOUN);
const HAS_VOTES = new RegExp(WORD_START + VOTES + WORD_END, 'iu');
const HAS_QUOTA = new RegExp(`${WORD_START}${QUOTA}${WORD_END}|^\\s?/\\s?\\p{L}`, 'iu');
const PRICE =
	/\p{Sc}\s?\d|\d\s?(?:\p{Sc}|[円元원]|(?:USD|EUR|GBP|CHF|kr|zł|Kč)\b|руб)|(?:USD|EUR|CHF)\s?\d/u;
/** As plans count: 500, 25,000, 100k. */
const ROUND = /(?:[05]0|[05]\s?k|(?<![.,]\d*)\d\s?m)(?![\d.,]\d|\d|[a-z])/i;
const CELL_BORDER = /(?<!\\)\|/;
const MOST_WORDS_BESIDE = 6;

/** Marks the counters of one page's views, likes and votes, line after line. */
export class CounterMarker {
	private viewColumns: number[] = [];
	private sells?: boolean;

	constructor(
		private readonly markdown: string,
		private readonly lines: readonly string[],
	) {}

	mark(line: string, place: number): string {
		if (line.startsWith('|')) line = this.markColumns(line, place);
		if (line.length < 30 && ONLY_COUNT.test(line) && this.hasLabelBeside(place))
			return this.isQuota(line, line) ? line : asNoise(line);
		if (!/\d/.test(line) || !CLUE.test(line)) return line;
		if ((line.match(COUNTER)?.length ?? 0) > MOST_IN_LINE) return line;
		return line.replace(COUNTER, (found, at: number) =>
			this.isCounter(found, line, at) ? asNoise(found) : found,
		);
	}

	private isCounter(found: string, line: string, at: number): boolean {
		const { before, after, isSentence, isCode } = surroundingsOf(line, at, at + found.length);
		if (isCode || isHeading(line) || this.isQuota(found, line)) return false;
		if (HAS_QUOTA.test(before) || HAS_QUOTA.test(after)) return false;
		const beside = countWords(`${before} ${after}`.replace(COUNTER, ''));
		if (beside > MOST_WORDS_BESIDE) return false;
		if (isSentence) return beside === 0 || /^\p{L}+:?\s.*\d.*\s\p{L}+$/u.test(found);
		if (!HAS_VOTES.test(found) || line.includes(NOISE_START)) return true;
		// Beside a name or a share, votes are the result of an election.
		const others = line.replace(COUNTER, '');
		return !line.includes('%') && (countWords(others) === 0 || isAboutPost(line, others));
	}

	private isQuota(found: string, line: string): boolean {
		if (!ROUND.test(found)) return false;
		return PRICE.test(line) || (this.sells ??= PRICE.test(this.markdown));
	}

	/** A forum's list of threads has a column of views. */
	private markColumns(row: string, place: number): string {
		const cells = row.split(CELL_BORDER);
		if (this.lines[place + 1]?.startsWith('| ---')) {
			this.viewColumns = [...cells.keys()].filter((column) => ONLY_VIEWS.test(cells[column]));
			return row;
		}
		if (PRICE.test(row)) return row;
		for (const column of this.viewColumns) {
			if (ONLY_COUNT.test(cells[column] ?? ''))
				cells[column] = ` ${asNoise(cells[column].trim())} `;
		}
		return cells.join('|');
	}

	/** A number and its label may be two blocks. A label between two numbers could be either's. */
	private hasLabelBeside(place: number): boolean {
		const at = (offset: number): string => this.lines[place + offset] ?? '';
		return [2, -2].some((step) => ONLY_NOUN.test(at(step)) && !ONLY_COUNT.test(at(2 * step)));
	}
}

/** Whether a line with votes rates something, or counts its views or answers too. */
function isAboutPost(line: string, others: string): boolean {
	const hasViews = line.match(COUNTER)!.some((counter) => !HAS_VOTES.test(counter));
	return (
		hasViews ||
		/\d\s?(?:\/|out of|von|sur|de|из)\s?(?:5|10)\b|★|^\W*[1-5](?:[.,]\d+)? from|\b(?:rating|average|answers?|comments?)\b/i.test(
			others,
		)
	);
}
