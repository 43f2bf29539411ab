/** A Python pattern, rewritten for JavaScript. */
export interface Pattern {
	regex: RegExp;
	/** JavaScript's number for each of the pattern's groups, by the pattern's number and name. */
	groups: Map<string, number>;
}

const WORD = String.raw`\p{L}\p{N}_`;
const UNICODE_SETS: Record<string, string> = { w: WORD, d: String.raw`\p{Nd}` };
const ESCAPE = String.raw`\\(?:[pPu]\{[^}]*\}|k<\w+>|x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|0[0-7]{0,2}|[0-3][0-7]{2}|\d\d?|.)`;
const TOKEN = new RegExp(
	[
		ESCAPE,
		String.raw`\[\^?\]?(?:\\.|[^\]\\])*\]`,
		String.raw`\(\?(?:#[^)]*\)|P=\w+\)|P?<\w+>|<?[=!]|>|[aimsux]*(?:-[imsx]+)?[:)])`,
		String.raw`(?:[*+?]|\{(?:\d+|\d*,\d*)\})[?+]?`,
		'.',
	].join('|'),
	'suy',
);
const SET_MEMBER = new RegExp(`(${ESCAPE}|.)(?:-(?!\\\\[wdsp])(${ESCAPE}|.))?`, 'gsu');

interface OpenGroup {
	start: number;
	outerFlags: string;
	atomic: boolean;
}

/**
 * Reads Python's syntax, as Crawl4AI's schemas use it, and JavaScript's too. As in Python, `\w`,
 * `\d` and `\b` know every script. Throws a SyntaxError that says what is wrong.
 */
export function compilePattern(source: string, startFlags = ''): Pattern {
	// JavaScript has no scoped flags on Node 20: with any, case is ignored letter by letter.
	const spellsCase = /\(\?[a-z-]*i[a-z-]*:/.test(source);
	const out: string[] = [];
	const open: OpenGroup[] = [];
	const names = new Map<string, string>();
	let flags = startFlags;
	let captures = 0;
	let atomics = 0;
	let atomStart = 0;

	// A lookahead never gives back what it matched, and the reference consumes just that.
	const makeAtomic = (start: number): void => {
		const name = `a${atomics++}`;
		out.push(`(?:(?=(?<${name}>${out.splice(start).join('')}))\\k<${name}>)`);
	};
	const reference = (group: string): string => `\\k<${names.get(group) ?? 'unknown'}>`;

	for (let place = 0; place < source.length; ) {
		TOKEN.lastIndex = place;
		const [token] = TOKEN.exec(source)!;
		place += token.length;
		const flagged = /^\(\?([a-z]*)(?:-([a-z]+))?([:)])$/.exec(token);
		const referred = /^(?:\(\?P=(\w+)\)|\\k<(\w+)>|\\([1-9]\d?))$/.exec(token);

		if (token.startsWith('(?#') || (flags.includes('x') && /^\s$/.test(token))) continue;
		if (flags.includes('x') && token === '#') {
			place = source.indexOf('\n', place) + 1 || source.length;
		} else if (flagged?.[3] === ')') {
			flags += flagged[1];
		} else if (token.startsWith('(') && !referred) {
			open.push({ start: out.length, outerFlags: flags, atomic: token === '(?>' });
			if (flagged)
				flags = [...flags, ...flagged[1]].filter((f) => !flagged[2]?.includes(f)).join('');
			if (token === '(' || /\w>$/.test(token)) {
				names.set(String(++captures), `g${captures}`);
				if (token !== '(') names.set(/(\w+)>$/.exec(token)![1], `g${captures}`);
				out.push(`(?<g${captures}>`);
			} else out.push(flagged || token === '(?>' ? '(?:' : token);
		} else if (token === ')') {
			const group = open.pop();
			if (!group) throw new SyntaxError('Unmatched ")"');
			out.push(')');
			if (group.atomic) makeAtomic(group.start);
			[atomStart, flags] = [group.start, group.outerFlags];
		} else if (/^([*+?]|\{.)/.test(token)) {
			const possessive = /.\+$/.test(token);
			out.push((possessive ? token.slice(0, -1) : token).replace('{,', '{0,'));
			if (possessive) makeAtomic(atomStart);
		} else {
			atomStart = out.length;
			const group = referred?.slice(1).find(Boolean);
			out.push(group ? reference(group) : atom(token, flags, spellsCase && flags.includes('i')));
		}
	}

	const written = out.join('');
	const order = [...written.matchAll(/\(\?<([ag]\d+)>/g)].map(([, name]) => name);
	const groups = new Map([...names].map(([key, name]) => [key, order.indexOf(name) + 1]));
	try {
		const regex = new RegExp(written, flags.includes('i') && !spellsCase ? 'iu' : 'u');
		return { regex, groups: groups.set('0', 0) };
	} catch (error) {
		throw new SyntaxError((error as Error).message.split(': ').pop());
	}
}

function atom(token: string, flags: string, bothCases: boolean): string {
	const word = flags.includes('a') ? '\\w' : `[${WORD}]`;
	switch (token) {
		case '|':
			return token;
		case '.':
			return flags.includes('s') ? '[^]' : '[^\\n]';
		case '^':
			return flags.includes('m') ? '(?<![^\\n])' : '^';
		case '$':
			return flags.includes('m') ? '(?![^\\n])' : '(?=\\n?$)';
		case '\\A':
			return '^';
		case '\\Z':
		case '\\z':
			return '$';
		case '\\b':
			return `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
		case '\\B':
			return `(?:(?<=${word})(?=${word})|(?<!${word})(?!${word}))`;
		case '[':
			throw new SyntaxError('Unterminated character class');
		case '\\':
			throw new SyntaxError('\\ at end of pattern');
	}
	if (!token.startsWith('[')) return characterSet(token, false, flags, bothCases);
	const negated = token.startsWith('[^');
	return characterSet(token.slice(negated ? 2 : 1, -1), negated, flags, bothCases);
}

function characterSet(body: string, negated: boolean, flags: string, bothCases: boolean): string {
	const unicode = !flags.includes('a');
	let members = '';
	let hasNonWord = false;
	for (const [, first, last] of body.matchAll(SET_MEMBER)) {
		const write = (change: (text: string) => string): string =>
			[first, last]
				.filter(Boolean)
				.map((end) => member(end.startsWith('\\') ? end : change(end), unicode))
				.join(/^\\[wdsWDSpP]/.test(first) ? '\\-' : '-');
		if (first === '\\W' && unicode) hasNonWord = true;
		else members += write((text) => text);
		if (bothCases && /^(\p{Ll}+|\p{Lu}+)$/u.test(first + (last ?? ''))) {
			members += write((text) => text.toLowerCase()) + write((text) => text.toUpperCase());
		}
	}
	if (!hasNonWord) return `[${negated ? '^' : ''}${members}]`;
	return negated ? `(?:(?![${members}])[${WORD}])` : `(?:[^${WORD}]|(?=[${WORD}])[${members}])`;
}

function member(token: string, unicode: boolean): string {
	const code = (point: number): string => `\\u{${point.toString(16)}}`;
	if (!token.startsWith('\\')) return code(token.codePointAt(0)!);
	const rest = token.slice(1);
	if (unicode && rest in UNICODE_SETS) return UNICODE_SETS[rest];
	if (unicode && rest === 'D') return '\\P{Nd}';
	if (rest === 'a') return code(7);
	if (/^[0-7]+$/.test(rest)) return code(parseInt(rest, 8));
	if (/^U./.test(rest)) return code(parseInt(rest.slice(1), 16));
	return /^[a-z\d]/i.test(rest) ? token : code(rest.codePointAt(0)!);
}
