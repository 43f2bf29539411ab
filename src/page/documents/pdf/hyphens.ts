import type { Line } from './lines';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。，ー]/u;
/** English words that mostly take a hyphen when they start a compound. */
const COMPOUND_HEAD =
	/^(?:self|well|non|half|cross|first|second|third|two|three|four|five|high|low|long|short|full|open|real|large|small|follow|built|so|e)$/;
const SUFFIX =
	/^(?:ly|er|ers|est|ing|ings|ed|ness|ish|ity|ities|ize|ized|age|ages|en|ened|ary|teen|ty|light\w*|sense|cial\w*|lut\w+|ciet\w+|lar|lid|i[sz]\w+)$/;

/** Joins the lines of a paragraph or a cell. The document's own spelling decides about a hyphen at a line's end. */
export class LineJoiner {
	private vocabulary?: Set<string>;

	constructor(private readonly allText: () => string) {}

	html(lines: readonly Pick<Line, 'text' | 'html'>[]): string {
		const pieces = lines.map(({ text, html }, index) => {
			const next = lines[index + 1]?.text;
			if (next === undefined || (UNSPACED.test(text.slice(-1)) && UNSPACED.test(next[0])))
				return html;
			const head =
				/[-‐]$/.test(text) &&
				/[\p{L}\d][\p{L}\d-]*(?=.$)/u.exec(
					text
						.slice(-60)
						.split(/[^\p{L}\d‐-]/u)
						.pop()!,
				)?.[0];
			if (!head) return `${html} `;
			const tail = /^\p{Ll}+/u.exec(next)?.[0];
			return tail && !this.isCompound(head.toLowerCase(), tail)
				? html.replace(/[-‐]((?:<\/\w+>)*)$/, '$1')
				: html;
		});
		// A link that runs over several lines is one link.
		return pieces
			.join('')
			.replace(
				/<a href="([^"]*)">[^<]*<\/a>(?: ?<a href="\1">[^<]*<\/a>)+/g,
				(links, href: string) => `<a href="${href}">${links.replace(/<[^>]*>/g, '')}</a>`,
			);
	}

	private isCompound(head: string, tail: string): boolean {
		const words = (this.vocabulary ??= this.readVocabulary());
		if (/[\d-]/.test(head) || words.has(`${head}-${tail}`)) return true;
		if (words.has(head + tail) || SUFFIX.test(tail)) return false;
		return (
			COMPOUND_HEAD.test(head) || [head, tail].every((part) => part.length > 3 && words.has(part))
		);
	}

	/** Without the halves of the words that are broken. */
	private readVocabulary(): Set<string> {
		const text = this.allText()
			.toLowerCase()
			.replace(/[-‐]\n\p{L}*/gu, '-');
		return new Set(text.split(/[^\p{L}-]+/u));
	}
}
