/** A value, or why the text gave none. `ambiguous` text has two meanings, and neither is guessed. */
export type Parsed<Value> = { value: Value } | { failure: 'unreadable' | 'ambiguous' };

export const UNREADABLE = { failure: 'unreadable' } as const;
export const AMBIGUOUS = { failure: 'ambiguous' } as const;

/** Zero in full-width, Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0xff10, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const MARKS: Record<string, string> = { '，': ',', '．': '.', '٫': '.', '٬': "'" };

/** The text with ASCII digits and separators, and without direction marks. */
export function plainDigits(text: string): string {
	if (!/[\u0660-\uffff]/.test(text)) return text;
	return text.replace(/(?![0-9])\p{Nd}|[，．٫٬\p{Cf}]/gu, (character) => {
		if (!/\p{Nd}/u.test(character)) return MARKS[character] ?? '';
		const point = character.codePointAt(0)!;
		const zero = ZEROS.find((start) => point >= start && point < start + 10);
		return zero ? String(point - zero) : character;
	});
}
