/**
 * Page text must stay text, yet every backslash costs a token and spoils a keyword search. So a
 * character is escaped only where CommonMark or GFM could read it as markup.
 */

/** Which delimiters occur in one block in such a way that they could pair up. */
export interface Hazards {
	'*': boolean;
	_: boolean;
	'~': boolean;
	'`': boolean;
}

const SUSPECT = /[\\*_~`<&[\]]/;
const CANDIDATES = /\*+|_+|~+|`+|[\\<&[\]]/g;
const BARE_ADDRESS = /:\/\/|www\./i;
const WORD = /[\p{L}\p{N}]/u;
const PUNCTUATION = /[!-/:-@[-`{-~]/;
const TAG_OR_AUTOLINK = /<(?:[a-z/!?]|[^\s<>]{0,64}(?:@|$))/iy;
const ENTITY = /&#?[a-z\d]{1,32};/iy;

export function needsEscapes(text: string): boolean {
	return SUSPECT.test(text);
}

/** `text` is the block's text, with the delimiters that we write ourselves in their places. */
export function hazardsIn(text: string): Hazards {
	const pairs = (opener: RegExp, closer: RegExp): boolean => {
		const match = opener.exec(text);
		return match !== null && closer.test(text.slice(match.index + match[0].length));
	};
	return {
		'*': text.includes('*') && pairs(/\*+(?![ *])/, /\S\*/),
		_: text.includes('_') && pairs(/(?<![\p{L}\p{N}_])_+/u, /\S_(?![\p{L}\p{N}])/u),
		'~': text.includes('~') && pairs(/~+(?![ ~])/, /\S~/),
		'`': text.includes('`') && pairs(/`+/, /`/),
	};
}

/**
 * Escapes text outside links. GFM links a bare address up to the next space, and would take a
 * backslash or a delimiter in with it, so such an address gets the brackets of an autolink or,
 * where those would upset the markup that it touches, is kept from being one.
 */
export function escapeProse(
	text: string,
	hazards: Hazards,
	touchesPrevious: boolean,
	touchesNext: boolean,
): string {
	if (!BARE_ADDRESS.test(text) || !(touchesNext || SUSPECT.test(text))) {
		return escapeText(text, hazards, false);
	}
	const words = text.split(' ');
	return words
		.map((word, place) => {
			const last = place === words.length - 1;
			const padded = `${place === 0 ? '' : ' '}${word}${last ? '' : ' '}`;
			const escaped = escapeText(padded, hazards, false).trim();
			if (!BARE_ADDRESS.test(word) || (escaped === word && !(last && touchesNext))) return escaped;
			const touches = (place === 0 && touchesPrevious) || (last && touchesNext);
			if (!touches && /^https?:\/\/[^<>]+$/i.test(word)) return `<${word}>`;
			return escaped.replace(/:(?=\/\/)|(?<=www)\./gi, '\\$&');
		})
		.join(' ');
}

/** Escapes one run of text. What stands before and after the run is taken to be markup. */
export function escapeText(text: string, hazards: Hazards, inLink: boolean): string {
	if (!SUSPECT.test(text)) return text;
	const allBrackets = inLink && !hasPlainBrackets(text);
	return text.replace(CANDIDATES, (found: string, place: number) => {
		const before = text[place - 1] ?? '.';
		const after = text[place + found.length] ?? '.';
		let escape: boolean;
		switch (found[0]) {
			case '\\':
				escape = PUNCTUATION.test(after);
				break;
			case '<':
				escape = matchesAt(TAG_OR_AUTOLINK, text, place);
				break;
			case '&':
				escape = matchesAt(ENTITY, text, place);
				break;
			case '[':
				escape = allBrackets || after === '^';
				break;
			case ']':
				escape = allBrackets || after === '(';
				break;
			case '`':
				escape = hazards['`'];
				break;
			default: {
				const inWord = found[0] === '_' && WORD.test(before) && WORD.test(after);
				escape =
					hazards[found[0] as keyof Hazards] && !inWord && !(before === ' ' && after === ' ');
			}
		}
		return escape ? `\\${found[0]}`.repeat(found.length) : found;
	});
}

function matchesAt(pattern: RegExp, text: string, place: number): boolean {
	pattern.lastIndex = place;
	return pattern.test(text);
}

/** Pairs of brackets may stand in a link's text, as in `[[1]](#note)`. */
function hasPlainBrackets(text: string): boolean {
	return !/[[\]]/.test(text.replace(/\[[\w ]*\](?!\()/g, ''));
}

const BLOCK_START =
	/^(?:#{1,6}(?= |$)|>|[-+*](?= |$)|[-=|:][-=|: ]*$|[*_][*_ ]{2,}$|```|~~~|\$\$|\[[ xX]\](?= |$)|\[(?!\^)(?:[^\]\\]|\\.)*(?:\]:|\\?$))/;

/** Keeps a line that starts with bare text from being a heading, list, quote, rule or definition. */
export function escapeLineStart(line: string): string {
	const code = line.charCodeAt(0);
	if (code >= 48 && code <= 57) return line.replace(/^(\d{1,9})([.)])(?= |$)/, '$1\\$2');
	return BLOCK_START.test(line) ? `\\${line}` : line;
}

/** An address as the target of a link or image. */
export function escapeAddress(href: string): string {
	if (!/[\s()<>\\`&|]/.test(href)) return href;
	const encoded = href
		.replace(/[\s<>\\`|]/g, encodeURIComponent)
		.replace(/&(?=#?[a-z\d]{1,32};)/gi, '\\&');
	const balanced = !/[()]/.test(encoded.replace(/\([^()]*\)/g, ''));
	return balanced ? encoded : encoded.replace(/[()]/g, '\\$&');
}
