// The ideographic space has a width of its own, so it stays.
// eslint-disable-next-line no-control-regex
const IRREGULAR = /[^\S \u3000]| {2}|[\0-\x08\x0e-\x1f\x7f\xad]/;
// eslint-disable-next-line no-control-regex
const UNPRINTED = /[\0-\x08\x0e-\x1f\x7f\xad]/g;

/** Trims text, collapses its white space and removes soft hyphens and control characters. */
export function collapseSpace(text: string): string {
	const trimmed = text.trim();
	if (trimmed === '' || !IRREGULAR.test(trimmed)) return trimmed;
	return trimmed
		.replace(UNPRINTED, '')
		.replace(/[^\S\u3000]+/g, ' ')
		.trim();
}
