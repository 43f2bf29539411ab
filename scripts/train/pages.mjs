import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { getDomain } from 'tldts';
import { decodeHtml } from '../../dist/src/page/encoding/decode.js';

const SETS = ['wcxb', 'multilingual', 'articles', 'forums', 'products', 'recipes'];

/** Each page's line of `truth.jsonl`, with the name of its set and its path. */
export function listPages(dataDir) {
	const sets = SETS.filter((set) => existsSync(join(dataDir, set, 'truth.jsonl')));
	if (sets.length === 0)
		throw new Error(`${dataDir} has no wcxb/truth.jsonl. See docs/internals/main-content.md.`);
	return sets.flatMap((set) =>
		readFileSync(join(dataDir, set, 'truth.jsonl'), 'utf8')
			.split('\n')
			.filter(Boolean)
			.map((line) => JSON.parse(line))
			.map((truth) => ({ ...truth, set, path: join(dataDir, set, 'html', truth.file) })),
	);
}

export function readHtml(page) {
	// The other sets saved every page as UTF-8, whatever the page itself declares.
	return decodeHtml(
		gunzipSync(readFileSync(page.path)),
		page.set === 'multilingual' ? undefined : 'utf-8',
	);
}

/** Puts all pages of one domain into the same part, since they share a template. */
export function partOf(page, parts, purpose) {
	const name = `${purpose} ${getDomain(page.url ?? '') ?? page.file}`;
	return createHash('sha1').update(name).digest().readUInt32BE() % parts;
}

export function wordsOf(text) {
	return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

const CJK = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const TOKEN = new RegExp(`${CJK}|(?:(?!${CJK})[\\p{L}\\p{N}\\p{M}])+`, 'gu');

/** Words, but single characters in Chinese and Japanese. */
export function tokensOf(text) {
	return text.normalize('NFKC').toLowerCase().match(TOKEN) ?? [];
}

/** Whether a text shows one of a product's prices, with any separators. */
export function showsPrice(text, { price = [] }) {
	return price.some((value) => {
		const [whole, cents] = String(Number(value)).split('.');
		const grouped = whole.replace(/\B(?=(\d{3})+$)/g, '[.,\\s]?');
		return new RegExp(`(?<!\\d)${grouped}${cents ? `\\D{0,3}${cents}` : '(?!\\d)'}`).test(text);
	});
}

export function squeeze(text) {
	return text.replace(/\s+/g, ' ').trim();
}
