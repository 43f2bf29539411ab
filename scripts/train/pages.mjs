import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { getDomain } from 'tldts';
import { decodeHtml } from '../../dist/src/page/decode.js';

/** Each page's line of `truth.jsonl`, with the name of its set and its path. */
export function listPages(dataDir) {
	const sets = ['wcxb', 'multilingual'].filter((set) =>
		existsSync(join(dataDir, set, 'truth.jsonl')),
	);
	if (sets.length === 0) throw new Error(`${dataDir} has no wcxb/truth.jsonl. See docs/fit.md.`);
	return sets.flatMap((set) =>
		readFileSync(join(dataDir, set, 'truth.jsonl'), 'utf8')
			.split('\n')
			.filter(Boolean)
			.map((line) => JSON.parse(line))
			.map((truth) => ({ ...truth, set, path: join(dataDir, set, 'html', truth.file) })),
	);
}

export function readHtml(page) {
	// WCXB saved every page as UTF-8, whatever the page itself declares.
	return decodeHtml(gunzipSync(readFileSync(page.path)), page.set === 'wcxb' ? 'utf-8' : undefined);
}

/** Puts all pages of one domain into the same part, since they share a template. */
export function partOf(page, parts, purpose) {
	const name = `${purpose} ${getDomain(page.url ?? '') ?? page.file}`;
	return createHash('sha1').update(name).digest().readUInt32BE() % parts;
}

export function wordsOf(text) {
	return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

export function squeeze(text) {
	return text.replace(/\s+/g, ' ').trim();
}
