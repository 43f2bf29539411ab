import {
	asNoise,
	countWords,
	isHeading,
	MOST_IN_LINE,
	outsideLinks,
	surroundingsOf,
	type Surroundings,
} from './marks';
import * as words from './words';

const { WORD_START, WORD_END, TIME_UNIT } = words;

const AMOUNT = String.raw`(?:(?<![\d.,:/])\d{1,3}|${words.SMALL_NUMBER})\s?(?:de\s)?${TIME_UNIT}\.?`;
const SPAN = String.raw`(?:${words.ROUGHLY}\s?)?${AMOUNT}(?:,?\s?(?:and\s)?${AMOUNT})?`;
const BARE_SPAN = `(?:${SPAN}|${words.DUAL_UNIT}|${TIME_UNIT})(?: واحدة?| אחד)?(?: \\(\\d\\))?`;

const AGE = new RegExp(
	WORD_START +
		String.raw`(?:(?<ago>${words.AGO_BEFORE}\s${SPAN}|منذ\s${BARE_SPAN}|(?:f[oö]r\s)?${SPAN}\s?${words.AGO_AFTER}|${TIME_UNIT}\s(?:назад|тому|temu)|\d{1,3}\s${words.UNIT_WITH_AGO})` +
		String.raw`|(?<earlier>${words.EARLIER_BEFORE}\s${BARE_SPAN}|${SPAN}\s?${words.EARLIER_AFTER})` +
		`|(?<now>${words.JUST_NOW})|${words.TODAY})(?<!\\.)` +
		WORD_END,
	'giu',
);

/** Few lines have any of these, and to look for them is much cheaper. */
const CLUE = new RegExp(
	`${words.AGO_BEFORE}\\s|${words.AGO_AFTER}(?![a-z])|${words.EARLIER_BEFORE}|${words.EARLIER_AFTER}|${words.UNIT_WITH_AGO}(?![a-z])|${words.JUST_NOW}|${words.TODAY}`,
	'i',
);

const VERB = WORD_START + words.STAMP_VERB + WORD_END;
const VERB_BEFORE = new RegExp(String.raw`${VERB}(?:\P{L}+\p{L}+){0,3}\P{L}*[于於]?\s*$`, 'iu');
const VERB_JUST_BEFORE = new RegExp(String.raw`${VERB}[\s:：*_[于於]*$`, 'iu');
const VERB_AFTER = new RegExp(String.raw`^[\s*_に]*${VERB}`, 'iu');
/** As in the title "The rides that I took 8 years ago". */
const CLAUSE_BEFORE = /(?:\s(?:\p{Ll}+|I)){3}\s$/u;
/** As in "il y a 2 ans de garantie". A byline goes on with "by" or "in", if at all. */
const CLAUSE_AFTER =
	/^\s(?!(?:by|in|on|via|from|von|par|dans|por|en|em|da|door|av|af|przez|от)\s)\p{Ll}+\s?\p{L}/u;

/** The most words beside an age in a byline, in a sentence that only stamps a page, and in their line. */
const MOST_WORDS = { beforeAge: 8, afterAge: 4, stamp: 12, stampInProse: 2, line: 20 };

/** Marks each age that the page works out anew for every visit, as in "updated 3 hours ago". */
export function markAges(line: string): string {
	if (!CLUE.test(line)) return line;
	const matches = [...line.matchAll(AGE)];
	if (matches.length > MOST_IN_LINE) return line;
	let marked = '';
	let done = 0;
	for (const { 0: found, index, groups } of matches) {
		const end = index + found.length;
		if (!isStamp(groups!, surroundingsOf(line, index, end), line)) continue;
		marked += line.slice(done, index) + asNoise(found);
		done = end;
	}
	return marked + line.slice(done);
}

/** In a sentence, as in "we moved here 12 years ago", an age is a fact that somebody wrote. */
function isStamp(kind: Record<string, string>, around: Surroundings, line: string): boolean {
	const { before, after, isSentence, isCode } = around;
	const [wordsBefore, wordsAfter] = [before, after].map(countWords);
	const isProse = countWords(outsideLinks(line)) > MOST_WORDS.line;
	const most = isProse ? MOST_WORDS.stampInProse : MOST_WORDS.stamp;
	if (isCode || wordsBefore + wordsAfter > most) return false;
	const verbBefore = kind.ago ? VERB_BEFORE : VERB_JUST_BEFORE;
	if (verbBefore.test(before) || VERB_AFTER.test(after)) {
		return Boolean(kind.ago) || wordsAfter <= MOST_WORDS.afterAge;
	}
	if (isSentence || isHeading(line)) return false;
	if (CLAUSE_BEFORE.test(before) || CLAUSE_AFTER.test(after)) return false;
	if (kind.ago) return wordsBefore <= MOST_WORDS.beforeAge && wordsAfter <= MOST_WORDS.afterAge;
	if (kind.now) return wordsBefore + wordsAfter === 0;
	const isTerm =
		line.startsWith('|') || /[:：]/.test(before + after) || /[%\p{Sc}円元원]/u.test(line);
	return Boolean(kind.earlier) && wordsBefore + wordsAfter === 0 && !isTerm;
}
