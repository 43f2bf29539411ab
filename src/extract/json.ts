import JSON5 from 'json5';
import { SettingError } from '../errors';

const PYTHON_WORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };
const TOKEN =
	/(\br)?("(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|“[^”]*”?)|\/\/[^\n]*|\/\*.*?(?:\*\/|$)|#[^\n]*|\b(?:True|False|None)\b/gs;

/**
 * Reads JSON as people and sites write it: with comments, trailing commas and line breaks in
 * strings, or as a Python dict. Throws a SyntaxError that names the line.
 */
export function readJson(text: string): unknown {
	// PostgreSQL refuses NUL, which an escape would bring back in.
	const reviver = text.includes('\\u0000') ? withoutNul : undefined;
	try {
		return JSON.parse(text, reviver);
	} catch {
		return JSON5.parse(text.replace(TOKEN, asJson5), reviver);
	}
}

function withoutNul(_key: string, value: unknown): unknown {
	return typeof value === 'string' ? value.replaceAll('\0', '') : value;
}

function asJson5(token: string, raw?: string, quoted?: string): string {
	if (!quoted) return PYTHON_WORDS[token] ?? token.replace(/^#/, '//');
	if (raw || quoted.startsWith('“')) return JSON.stringify(quoted.slice(1, -1));
	// Python keeps the backslash of "\d" where JSON5 would drop it. Nobody means a backspace by "\b".
	return quoted
		.replace(/\\(u[\da-f]{4}|.)/gis, (escape, rest) =>
			/^(["'\\/fnrt]|u.+)$/.test(rest) ? escape : `\\${escape}`,
		)
		.replace(/\r?\n|\r/g, '\\n');
}

/** A setting that holds JSON: as text, perhaps pasted with its code fence, or already parsed. */
export function readJsonSetting(value: unknown, setting: string): unknown {
	if (typeof value !== 'string') return value;
	const text = value.trim().replace(/^```\w*|```$/g, '');
	if (text === '') return undefined;
	try {
		return readJson(text.replace(/^\s*\w+\s*=(?=\s*\{)/, ''));
	} catch (error) {
		const reason = (error as Error).message.replace('JSON5: ', '');
		throw new SettingError(setting, `is not valid JSON: ${reason}`);
	}
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
	typeof value === 'object' && value !== null && !Array.isArray(value);

export const asList = (value: unknown): unknown[] => (value == null ? [] : [value].flat());

/** Sets a key that came from a user or a page. Assigning to `__proto__` would lose the value. */
export function put(record: Record<string, unknown>, key: string, value: unknown): void {
	if (key !== '__proto__') record[key] = value;
	else {
		const plain = { enumerable: true, writable: true, configurable: true };
		Object.defineProperty(record, key, { value, ...plain });
	}
}

export const MAX_NESTING = 100;

/** How deep a value's objects and lists go, counted no further than past the limit. */
export function nestingOf(value: unknown, depth = 0): number {
	if (typeof value !== 'object' || value === null || depth > MAX_NESTING) return depth;
	let deepest = depth;
	for (const inner of Object.values(value))
		deepest = Math.max(deepest, nestingOf(inner, depth + 1));
	return deepest;
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Parses strict JSON. A whole number that would be rounded, such as a long id, stays text. */
export function parseExactly(text: string): unknown {
	if (!/[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
	const isRounded = (token: string): boolean =>
		/^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token));
	return JSON.parse(
		text.replace(STRING_OR_NUMBER, (token) => (isRounded(token) ? `"${token}"` : token)),
	);
}
