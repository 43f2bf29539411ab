import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fixture } from '../support/documents';
import { PACKAGE } from '../support/workflow';

const { pack } = globalThis.nodeRequire('../../scripts/n8n/community-package.mjs');
const { ROOT, run } = globalThis.nodeRequire('../../scripts/shell.mjs');

const scratch = mkdtempSync(join(tmpdir(), 'crawl4ai-install-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const PROGRAM = `
const { convertHtml, readPages } = require('${PACKAGE}');
const server = require('node:http').createServer((_, response) => response.end('<h1>Fetched</h1>'));
server.listen(0, '127.0.0.1', async () => {
	const [item] = await readPages(['127.0.0.1:' + server.address().port], { allowPrivateNetwork: true });
	console.log(convertHtml('<h1>Given</h1>').fit_markdown, item.fit_markdown);
	server.close();
});`;

test('a fresh clone, which has no code built yet, cannot be packed', () => {
	const cwd = join(scratch, 'clone');
	run('git', ['clone', '--quiet', '--depth=1', pathToFileURL(ROOT).href, cwd]);
	expect(() => run('npm', ['pack', '--dry-run'], { cwd, quiet: true })).toThrow(/EISDIR/);
});

test.each([
	['a tarball', () => pack(scratch)],
	['a git URL', () => `git+${pathToFileURL(ROOT)}`],
])(
	'installed from %s, the package converts a page and its command runs',
	(name, source) => {
		const cwd = join(scratch, name.replaceAll(' ', '-'));
		mkdirSync(cwd);
		writeFileSync(join(cwd, 'package.json'), '{}');
		run('npm', ['install', source()], { cwd, quiet: true });
		expect(execFileSync(process.execPath, ['-e', PROGRAM], { cwd }).toString()).toBe(
			'# Given # Fetched\n',
		);
		const bin = join(cwd, 'node_modules/.bin/crawl4ai');
		expect(execFileSync(bin, ['markdown', '-'], { input: '<h1>Piped</h1>' }).toString()).toBe(
			'# Piped\n',
		);
	},
	900_000,
);

test('the package works in a folder that it cannot write to, with no home or temporary folder', () => {
	const cwd = mkdtempSync(join(tmpdir(), 'crawl4ai-read-only-'));
	writeFileSync(join(cwd, 'package.json'), '{}');
	run('npm', ['install', pack(scratch)], { cwd, quiet: true });
	const files = ['table.pdf', 'handbook.docx'];
	for (const name of files) writeFileSync(join(cwd, name), fixture(name));
	// Permissions do not bind root, and another user may not reach root's Node.
	const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
	copyFileSync(process.execPath, join(cwd, 'node'));
	const node = (...args) =>
		execFileSync(join(cwd, 'node'), args, {
			cwd,
			...user,
			env: { HOME: cwd, TMPDIR: cwd },
			stdio: 'pipe',
		}).toString();
	run('chmod', ['-R', 'a+rX,a-w', cwd]);
	try {
		expect(() => node('-e', `fs.writeFileSync('node_modules/${PACKAGE}/x', '')`)).toThrow(/EACCES/);
		expect(node('-e', PROGRAM)).toBe('# Given # Fetched\n');
		for (const name of files) {
			const chunks = node('node_modules/.bin/crawl4ai', 'markdown', name, '--format', 'chunks');
			expect(JSON.parse(chunks.split('\n')[0])).toMatchObject({ success: true });
		}
	} finally {
		run('chmod', ['-R', 'u+w', cwd]);
		rmSync(cwd, { recursive: true });
	}
}, 900_000);
