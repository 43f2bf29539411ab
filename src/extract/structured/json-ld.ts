import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { decodeHTMLStrict } from 'entities/decode';
import { asList, isObject, MAX_NESTING, readJson } from '../json';
import type { Entity } from './entity';

/** The entities at the top of each block and of each `@graph`. A broken block gives a warning. */
export function readJsonLd(scripts: Element[], warnings: string[]): Entity[] {
	return scripts.flatMap((script, index) => {
		const text = textContent(script)
			.replace(/^\s*(\/[/*]\s*)?(<!\[CDATA\[|<!--)(\s*\*\/)?/, '')
			.trim()
			.replace(/(\/[/*] ?)?(\]\]>|-->)( ?\*\/)?$/, '')
			.trimEnd()
			.replace(/;$/, '');
		try {
			return text.trim() ? unwrapped(cleaned(readBlock(text), 0)) : [];
		} catch (error) {
			const reason = (error as Error).message.replace('JSON5: ', '');
			warnings.push(`JSON-LD block ${index + 1} is broken and was skipped: ${reason}.`);
			return [];
		}
	});
}

/** Templates put several values in one block, escape it as HTML, or leave quotes bare in a name. */
function readBlock(text: string): unknown {
	try {
		return readJson(text);
	} catch (error) {
		const unescaped = /^[\s[{]*&(quot|#34);/.test(text) ? decodeHTMLStrict(text) : text;
		const mended = unescaped.replace(STRING_OR_JOINT, (token) =>
			token[0] === '"' ? `"${token.slice(1, -1).replace(/\\.|"/gs, escapeQuote)}"` : '},',
		);
		try {
			return readJson(`[${mended}]`);
		} catch {
			throw error;
		}
	}
}

/** A string ends at the quote before JSON's punctuation. A joint is where two objects touch. */
const STRING_OR_JOINT = /"(?:\\.|[^"\\]|"(?!\s*(?:[:}\]]|,\s*["{[\d}\]]|$)))*(?:"|$)|\}(?=\s*\{)/gs;
const escapeQuote = (found: string): string => (found === '"' ? '\\"' : found);

/** Drops `@context`, and decodes the HTML entities that templates leave in strings. */
function cleaned(value: unknown, depth: number): unknown {
	if (depth > MAX_NESTING) throw new RangeError(`it is over ${MAX_NESTING} levels deep`);
	if (typeof value === 'string') return decodeHTMLStrict(value);
	if (Array.isArray(value)) return value.map((entry) => cleaned(entry, depth + 1));
	if (!isObject(value)) return value;
	const entries = Object.entries(value).filter(([key]) => key !== '@context');
	return Object.fromEntries(entries.map(([key, entry]) => [key, cleaned(entry, depth + 1)]));
}

function unwrapped(value: unknown): Entity[] {
	if (Array.isArray(value)) return value.flatMap(unwrapped);
	if (!isObject(value)) return [];
	const { '@graph': graph, ...entity } = value;
	const isEntity = graph ? '@type' in entity : Object.keys(entity).length > 0;
	return [...(isEntity ? [entity] : []), ...asList(graph).flatMap(unwrapped)];
}
