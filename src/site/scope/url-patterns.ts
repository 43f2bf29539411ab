import { unescape } from 'node:querystring';
import { SettingError } from '../../errors';
import { WEB_PAGE_ENDINGS } from '../../page/formats';

const MAX_PATTERNS = 1000;
const PAGE_ENDINGS = [...WEB_PAGE_ENDINGS, 'md'];
const LIKE_REGEX = /^\^|\$$|\\|\/\.[*+]|^\.\*/;
const WITH_HOST = new RegExp(
	`^(?:[a-z*]+://|(?=[^/]+\\.(?!(?:${WEB_PAGE_ENDINGS.join('|')})/)[a-z]{2,}(?::\\d+)?/))`,
	'i',
);

export interface UrlMatcher {
	matches(this: void, key: string): boolean;
	/** A warning for each pattern that has matched nothing so far. */
	unmatched(): string[];
}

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
export function urlMatcher(lines: readonly string[], label: string): UrlMatcher {
	const typed = lines.flatMap((line) => (line.includes('{') ? line : splitList(line)));
	const groups = [...new Set(typed)].map((text) => ({
		text,
		patterns: expandBraces(text, label)
			.flatMap(splitList)
			.flatMap((it) => readPattern(it, label)),
	}));
	const unmatched = new Set(groups);
	return {
		matches(key) {
			if (groups.length === 0) return false;
			const spellings = new Set([key, key.split('?')[0]].flatMap((it) => [it, unescape(it)]));
			const wholes = [...spellings].map(withoutScheme);
			const isMatch = ({ whole, pieces }: Pattern): boolean =>
				wholes.some((it) => matches(pieces, whole ? it : it.slice(it.indexOf('/'))));
			const hits = groups.filter(({ patterns }) => patterns.some(isMatch));
			for (const hit of hits) unmatched.delete(hit);
			return hits.length > 0;
		},
		unmatched: () =>
			[...unmatched].map(
				({ text }) =>
					`${label}: "${text.slice(0, 200)}" matched no URL that the crawl met. Compare it with the URLs of the pages.`,
			),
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
	// A name stands for its page whatever the ending, as `install` does for `install.html`.
	if (/\/[^/.*?]+$/.test(glob)) forms.push(...PAGE_ENDINGS.map((ending) => `${glob}.${ending}`));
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
