import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findExecutable } from '../../../src/browser/pool/find-executable';
import { closeLater } from '../../support/site';

test('the named browser comes before an installed one, and a wrong name is not passed over', () => {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-find-'));
	closeLater(() => rmSync(folder, { recursive: true }));
	const [edge, own] = ['microsoft-edge', 'own'].map((name) => join(folder, name));
	for (const path of [edge, own]) {
		writeFileSync(path, '');
		chmodSync(path, 0o755);
	}
	expect(findExecutable({ PATH: folder })).toBe(edge);
	expect(findExecutable({ PATH: folder, CRAWL4AI_BROWSER_PATH: own })).toBe(own);
	expect(() => findExecutable({ PATH: folder, CRAWL4AI_BROWSER_PATH: folder })).toThrow(
		'not a program',
	);
});
