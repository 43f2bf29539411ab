const LETTER = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const PRESENTATION_FORMS = /[\ufb1d-\ufdff\ufe70-\ufefc]+/g;
const MIRRORED: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[' };

export function isRightToLeft(text: string): boolean {
	return LETTER.test(text);
}

export function isMostlyRightToLeft(text: string): boolean {
	if (!isRightToLeft(text)) return false;
	const letters = text.match(/\p{L}/gu) ?? [];
	return letters.filter(isRightToLeft).length * 3 > letters.length;
}

/**
 * Puts a line's pieces from the order in which they stand, left to right, into the order of reading.
 * A right-to-left letter is a piece of its own, and so is a space.
 */
export function inReadingOrder<Piece extends { text: string }>(shown: Piece[]): Piece[] {
	const pieces = shown.flatMap((piece) => {
		if (isRightToLeft(piece.text)) {
			return {
				...piece,
				text: piece.text.replace(PRESENTATION_FORMS, (forms) => forms.normalize('NFKC')),
			};
		}
		return [...piece.text].map((text) => ({ ...piece, text }));
	});
	// One letter for each piece: Right-to-left, Left-to-right, Digit, Separator in a number, or other.
	const kinds = pieces
		.map(({ text }) =>
			isRightToLeft(text)
				? 'R'
				: /\p{L}/u.test(text)
					? 'L'
					: /[\p{N}%$€]/u.test(text)
						? 'D'
						: /[.,:/٫٬-]/.test(text)
							? 'S'
							: ' ',
		)
		.join('');
	const reverse = (start: number, length: number): void => {
		pieces
			.slice(start, start + length)
			.reverse()
			.forEach((piece, at) => (pieces[start + at] = piece));
	};
	const isWhole = isMostlyRightToLeft(shown.map(({ text }) => text).join(''));
	for (const stretch of kinds.matchAll(isWhole ? /.+/g : /R(?:[^L]*R)?/g)) {
		for (const run of stretch[0].matchAll(/L(?:[^R]*[LD])?|D(?:S?D)*/g))
			reverse(stretch.index + run.index, run[0].length);
		reverse(stretch.index, stretch[0].length);
	}
	// Some PDFs name a bracket by its meaning and some by its shape.
	const brackets = pieces.filter(({ text }) => Object.hasOwn(MIRRORED, text));
	if (brackets.length > 1 && /[)\]]/.test(brackets[0].text))
		for (const piece of brackets) piece.text = MIRRORED[piece.text];
	return pieces;
}
