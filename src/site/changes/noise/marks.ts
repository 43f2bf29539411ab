/** Unicode keeps these two for a program's own use, so no page's text has them. */
export const NOISE_START = '\ufdd0';
export const NOISE_END = '\ufdd1';
export const MARKED = /\ufdd0[^\ufdd1]*\ufdd1/g;

export const asNoise = (text: string): string => NOISE_START + text + NOISE_END;

/** What stands beside a match, up to the next separator or the end of its sentence. */
export interface Surroundings {
	before: string;
	after: string;
	/** Whether it ends as a sentence does. A stamp or a label does not. */
	isSentence: boolean;
	isCode: boolean;
}

/** A line with more ages or counters than this is data, and to judge each would be slow. */
export const MOST_IN_LINE = 8;

const REACH = 400;
const TARGET = /\]\((?:[^\s()]|\([^\s()]*\))*\)/g;
const SEPARATOR = /[|·•∙‧｜]|<br>| [-–—] |(?<!\b\p{L}{1,3})[.!?](?=[\s"”*)]|$)|[。！？]/u;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|\p{sc=Thai}{1,5}|[\p{L}\p{M}]+/gu;

/** A link, such as an author's name or a title, does not make a byline a sentence. */
export const outsideLinks = (text: string): string =>
	text
		.replace(TARGET, ']')
		.replace(/!?\[[^[\]]*\]/g, ' ')
		.replace(MARKED, ' ');

export function surroundingsOf(line: string, start: number, end: number): Surroundings {
	const head = line.slice(Math.max(0, start - REACH), start);
	const tail = outsideLinks(line.slice(end, end + REACH));
	const [after] = tail.split(SEPARATOR, 1);
	return {
		before: outsideLinks(head).split(SEPARATOR).pop()!,
		after,
		isSentence: /[.!?。！？]/.test(tail[after.length] ?? '') || /[.!?]\W*$/.test(after),
		isCode: head.split('`').length % 2 === 0 || /https?:\/\/[^\s)]*$/.test(head),
	};
}

export const countWords = (text: string): number => text.match(WORD)?.length ?? 0;

export const isHeading = (line: string): boolean => /^\s*#+ /.test(line);
