import { unescape } from 'node:querystring';
import { SettingError } from '../../errors';

const MAX_PATTERNS = 1000;
const LIKE_REGEX = /^\^|\$$|\\|\/\.[*+]|^\.\*/;
const WITH_HOST = /^(?:[a-z*]+:\/\/|(?=[^/]+\.[a-z]{2,}(?::\d+)?\/))/i;

interface Pattern {
	/** Whether it names the host too. */
	whole: boolean;
	/** The text between its stars. */
	pieces: string[];
}

/**
 * URL patterns as people write them: `/blog/*`, `/blog`, `*.{pdf,zip}`, `example.com/a/*`. A star
 * crosses slashes and `?` is itself, unlike in a file glob. Matching never backtracks.
 */
export function urlMatcher(lines: readonly string[], label: string): (key: string) => boolean {
	const written = lines.flatMap((line) => expandBraces(line, label)).flatMap(splitList);
	const patterns = [...new Set(written)].flatMap((text) => readPattern(text, label));
	if (patterns.length === 0) return () => false;
	return (key) => {
		const spellings = new Set([key, key.split('?')[0]].flatMap((it) => [it, unescape(it)]));
		return [...spellings].some((spelling) => {
			const whole = withoutScheme(spelling);
			const path = whole.slice(whole.indexOf('/'));
			return patterns.some((pattern) => matches(pattern.pieces, pattern.whole ? whole : path));
		});
	};
}

const splitList = (line: string): string[] => line.split(/\s*,\s+|,(?=[/*])/).filter(Boolean);

const withoutScheme = (text: string): string => text.replace(/^([a-z*]+:\/\/)?(www\.)?/i, '');

function expandBraces(line: string, label: string): string[] {
	const expanded = [line];
	for (let at = 0; at < expanded.length; ) {
		const text = expanded[at];
		const group = /\{([^{}]*)\}/.exec(text);
		if (!group) at++;
		else {
			const choices = group[1].split(',');
			expanded.splice(at, 1, ...choices.map((it) => text.replace(group[0], () => it.trim())));
		}
		if (expanded.length > MAX_PATTERNS) {
			throw new SettingError(label, `a line stands for more than ${MAX_PATTERNS} patterns`);
		}
	}
	return expanded;
}

function readPattern(text: string, label: string): Pattern[] {
	if (LIKE_REGEX.test(text)) {
		const reason = `"${text}" looks like a regular expression. Write a pattern such as /blog/*, where * stands for any text.`;
		throw new SettingError(label, reason);
	}
	const whole = WITH_HOST.test(text);
	const anchored = whole
		? withoutScheme(text).replace(/^[^/]*/, (host) => host.toLowerCase())
		: text;
	const glob = whole || /^[/*]/.test(text) ? anchored : `*${/^[.?]/.test(text) ? '' : '/'}${text}`;
	// A folder stands for itself and for all below it, and `/**/` for no folder too.
	const stem = glob.replace(/\/\**$/, '');
	const forms = [glob, stem, `${stem}/*`, glob.replaceAll('/**/', '/')];
	return [...new Set(forms)].map((form) => ({ whole, pieces: form.split(/\*+/) }));
}

function matches(pieces: readonly string[], text: string): boolean {
	if (pieces.length === 1) return text === pieces[0];
	if (!text.startsWith(pieces[0])) return false;
	let at = pieces[0].length;
	for (const piece of pieces.slice(1, -1)) {
		at = text.indexOf(piece, at);
		if (at < 0) return false;
		at += piece.length;
	}
	const last = pieces.at(-1)!;
	return text.length - last.length >= at && text.endsWith(last);
}
