import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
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

test("Playwright's own browser is tried only where one may have been installed", () => {
	const HOME = mkdtempSync(join(tmpdir(), 'crawl4ai-find-'));
	closeLater(() => rmSync(HOME, { recursive: true }));
	expect(() => findExecutable({ HOME })).toThrow(/^No browser was found. Install/);
	expect(findExecutable({ HOME, PLAYWRIGHT_BROWSERS_PATH: '0' })).toBeUndefined();
	mkdirSync(join(HOME, '.cache/ms-playwright'), { recursive: true });
	expect(findExecutable({ HOME })).toBeUndefined();
});
