import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { CACHE, ROOT } from '../shell.mjs';

/** A hash of the project's files whose paths match, to tell when what they made is out of date. */
export function fingerprint(pattern) {
	const hash = createHash('sha1');
	for (const folder of ['dist/src', 'scripts/train']) {
		for (const name of readdirSync(join(ROOT, folder), { recursive: true }).sort()) {
			const path = `${folder}/${name.replaceAll('\\', '/')}`;
			if (/\.(m?js|py)$/.test(path) && pattern.test(path))
				hash.update(readFileSync(join(ROOT, path)));
		}
	}
	return hash.digest('hex');
}

/** Keeps one value under each name, and makes it again when the key differs. */
export function cached(name, key, make) {
	const folder = join(CACHE, `fit-${name}`);
	const file = join(folder, createHash('sha1').update(key).digest('hex'));
	if (existsSync(file)) return deserialize(readFileSync(file));
	const value = make();
	rmSync(folder, { recursive: true, force: true });
	mkdirSync(folder, { recursive: true });
	writeFileSync(file, serialize(value));
	return value;
}
