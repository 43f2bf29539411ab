import { diffArrays } from 'diff';
import { escapeLineStart, escapeProse } from '../../markdown/escape';
import { emptyMarks } from '../../site/changes/noise/noise';

/** Chinese and Japanese have no spaces, so they are compared by character. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。、：`;
const WORD = new RegExp(
	String.raw`(?:\ufdd0[^\ufdd1]*\ufdd1|[${UNSPACED}]|[^\s\ufdd0${UNSPACED}]{1,300})\s*`,
	'gu',
);
const MAX_EDITS = 400;
/** How many words are shown on each side of a change, and of the change itself. */
const SHOWN = { beside: 8, changed: 40 };
const ALL_HAZARDS = { '*': true, _: true, '~': true, '`': true };
/** What makes a chat notify everybody. A word joiner shows nothing and breaks it. */
const MENTION = /@(?=everyone|here|channel|all\b)|<(?=[!@#])/g;

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];
export const wordKey = (word: string): string => emptyMarks(word).trimEnd();

/** One line of Markdown: `costs ~~$10~~ **$12** a month`, with long unchanged stretches cut. */
export function markChangedWords(before: string, after: string): string {
	const [old, now] = [before, after].map(wordsOf);
	const comparator = (a: string, b: string): boolean => a === b || wordKey(a) === wordKey(b);
	const runs = diffArrays(old, now, { comparator, maxEditLength: MAX_EDITS }) ?? [
		{ value: old, removed: true, added: false },
		{ value: now, removed: false, added: true },
	];
	const parts = runs.map(({ value, added, removed }, place) => {
		if (!added && !removed)
			return asText(shortened(value, place > 0, place < runs.length - 1 || place === 0));
		const mark = added ? '**' : '~~';
		return value.length > 0 ? mark + excerpt(value.join(''), SHOWN.changed, true) + mark : '';
	});
	return escapeLineStart(parts.filter(Boolean).join(' '));
}

/** The first words of a text, as Markdown. */
export function excerpt(text: string, most: number, isMarked = false): string {
	const words = wordsOf(text);
	return asText(words.slice(0, most).join('') + (words.length > most ? '…' : ''), isMarked);
}

function shortened(words: string[], followsChange: boolean, leadsToChange: boolean): string {
	const [head, tail] = [followsChange, leadsToChange].map((is) => (is ? SHOWN.beside : 0));
	if (words.length <= head + tail + 2) return words.join('');
	return [...words.slice(0, head), '… ', ...words.slice(words.length - tail)].join('');
}

function asText(text: string, isMarked = false): string {
	const line = text
		.replace(/[\ufdd0\ufdd1]/g, '')
		.replace(/\s+/g, ' ')
		.replace(MENTION, '$&\u2060');
	return escapeProse(
		line.trim(),
		ALL_HAZARDS,
		false,
		isMarked && !/^https?:\S+$/.test(line.trim()),
	);
}
