// The data that a page carries for its scripts. It is parsed, never run.
import type { ParentNode } from 'domhandler';
import { textContent } from 'domutils';
import JSON5 from 'json5';
import { eachElement } from '../../page/tree';
import { isObject, parseExactly } from '../json';

const ASSIGNMENT =
	/(?:^|[\s;,(])(?:(?:var|let|const)\s+|(?:window|self|globalThis)(?:\.|\[["']))((?:[\w$]+\.)*[\w$]+)(?:["']\])?\s*=\s*(JSON\.parse\(\s*)?(?=[[{"'])/g;
/** React Server Components stream their data as calls, each with a piece of one text. */
const STREAMED = /^\s*self\.(\w+)\.push\((\[1,".*"\])\);?\s*$/s;
/** The tolerant parser is slow, and a large state is written by a serialiser. */
const LONGEST_LITERAL = 50_000;

/** Each state by its name: the script's id, the variable that it is assigned to, or the attribute. */
export function embeddedStates(tree: ParentNode): Record<string, unknown> {
	const states = new Map<string, unknown>();
	const streams = new Map<string, string>();
	const keep = (name: string, read: () => unknown): void => {
		const value = orNull(read);
		if (typeof value !== 'object' || value === null) return;
		states.set(states.has(name) ? `${name}_${states.size + 1}` : name, value);
	};

	eachElement(tree, (element) => {
		const { id, type = '', 'data-page': inertia } = element.attribs;
		if (inertia?.startsWith('{')) keep('page', () => parseExactly(inertia));
		if (element.name !== 'script' || /ld\+json|importmap|speculationrules/i.test(type)) return;
		const text = textContent(element);
		if (/json/i.test(type)) {
			const read = (): unknown => parseExactly(text.replace(/^\s*<!--|-->\s*$/g, ''));
			return keep(id || 'json', id === '__NUXT_DATA__' ? () => unflattened(read()) : read);
		}
		const [, stream, call] = STREAMED.exec(text) ?? [];
		if (stream)
			streams.set(stream, (streams.get(stream) ?? '') + orNull(() => JSON.parse(call)[1]));
		else for (const [name, read] of assignments(text)) keep(name, read);
	});
	for (const [name, text] of streams) keep(name, () => streamedRows(text));
	return Object.fromEntries(states);
}

function orNull(read: () => unknown): unknown {
	try {
		return read();
	} catch {
		return null;
	}
}

function* assignments(script: string): Generator<[string, () => unknown]> {
	const search = new RegExp(ASSIGNMENT);
	for (let match; (match = search.exec(script)); ) {
		const [, name, isQuoted] = match;
		const end = literalEnd(script, search.lastIndex);
		if (end < 0) return;
		const literal = script.slice(search.lastIndex, end);
		search.lastIndex = end;
		if (isQuoted) yield [name, () => parseExactly(JSON5.parse<string>(literal))];
		else if (/^[[{]/.test(literal)) yield [name, () => readLiteral(literal)];
	}
}

function readLiteral(literal: string): unknown {
	const text = literal.replace(/(?<=[:,[]\s?)undefined(?=\s*[,}\]])/g, 'null');
	return orNull(() => parseExactly(text)) ?? (text.length < LONGEST_LITERAL && JSON5.parse(text));
}

/** Where the string, object or array that opens at `start` ends, or -1. */
function literalEnd(script: string, start: number): number {
	let depth = 0;
	for (let at = start; at < script.length; at++) {
		const character = script[at];
		if (character === '"' || character === "'") {
			while (++at < script.length && script[at] !== character) if (script[at] === '\\') at++;
		} else if (character === '{' || character === '[') depth++;
		else if (character === '}' || character === ']') depth--;
		if (depth === 0) return at + 1;
	}
	return -1;
}

/** The stream has one value a line, after its id. */
function streamedRows(text: string): object {
	const rows = [...text.matchAll(/^([\da-f]+):([[{].*)$/gm)];
	return Object.fromEntries(rows.map(([, id, json]) => [id, orNull(() => parseExactly(json))]));
}

/** Nuxt lists every value once, and writes its place in the list wherever it is used. */
function unflattened(values: unknown): unknown {
	if (!Array.isArray(values)) return values;
	// Values that are shared are copied, so a budget keeps them from multiplying.
	let budget = values.length * 20;
	const open = new Set<unknown>();
	function at(index: unknown): unknown {
		const value = (values as unknown[])[index as number] ?? null;
		if (typeof value !== 'object' || value === null) return value;
		if (open.has(value) || budget-- < 0) return null;
		open.add(value);
		const read = isObject(value)
			? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, at(inner)]))
			: listAt(value as unknown[]);
		open.delete(value);
		return read;
	}
	// A list that starts with a word is a wrapped value, such as ["Reactive", 3] or ["Date", "2025-…"].
	const listAt = (list: unknown[]): unknown =>
		typeof list[0] !== 'string'
			? list.map(at)
			: typeof list[1] === 'string'
				? list[1]
				: at(list[1]);
	return at(0);
}
