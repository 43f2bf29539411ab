import { execFileSync } from 'node:child_process';
import {
	appendFileSync,
	cpSync,
	existsSync,
	mkdtempSync,
	readFileSync,
	rmSync,
	writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findExecutable } from '../../src/browser/pool/find-executable';
import { eventually, shell } from '../browser/support';
import { n8n, startOwnN8n } from '../support/n8n';
import { closeLater, startSite } from '../support/site';
import { LOCAL, PACKAGE } from '../support/workflow';

const { installN8n } = globalThis.nodeRequire('../../scripts/n8n/runtime.mjs');

const installed = join(n8n.home, '.n8n/nodes/node_modules', PACKAGE);
const scratch = mkdtempSync(join(tmpdir(), 'crawl4ai-update-'));
closeLater(() => rmSync(scratch, { recursive: true, force: true }));
const script = (name, text) =>
	writeFileSync(join(scratch, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });

/** Packs a version whose messages name it, and whose workers note their place under /proc. */
function release(version) {
	const folder = join(scratch, 'package');
	cpSync(join(installed, 'dist'), join(folder, 'dist'), { recursive: true });
	const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
	writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, version }));
	for (const [file, text] of [
		['fetch/status', 'There is no page'],
		['scrape/convert', 'The page is empty'],
	]) {
		const path = join(folder, `dist/src/${file}.js`);
		writeFileSync(path, readFileSync(path, 'utf8').replace(text, `${version} ${text}`));
	}
	appendFileSync(
		join(folder, 'dist/src/scrape/convert.js'),
		`\nrequire('fs').appendFileSync('${scratch}/workers', '/proc/' + process.pid + '\\n');`,
	);
	execFileSync('tar', ['-czf', 'release.tgz', 'package'], { cwd: scratch });
	script(
		'npm',
		`case $1 in
		view) echo '"${version}"';;
		pack) cp '${scratch}/release.tgz' . && echo release.tgz;;
		install) cp -r '${installed}/node_modules' .;;
		*) exit 1;;
	esac`,
	);
}

test("after the editor's update the new code runs, and the old workers and browser end", async () => {
	script('browser', `echo $$ > '${scratch}/pid'; exec '${findExecutable()}' "$@"`);
	release('7.0.0');
	// A script stands in for npm, and n8n's own questions to the outside resolve to nothing.
	const own = await startOwnN8n({
		PATH: `${scratch}:${installN8n().PATH}`,
		NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, '../support/loopback-dns.js'))}`,
		...Object.fromEntries(
			['http', 'https', 'all']
				.flatMap((name) => [`${name}_proxy`, `${name}_proxy`.toUpperCase()])
				.map((name) => [name, '']),
		),
		N8N_UNVERIFIED_PACKAGES_ENABLED: 'true',
		CRAWL4AI_BROWSER_PATH: join(scratch, 'browser'),
	});
	const site = await startSite({
		'/empty': '<p></p>',
		'/app': shell(`show('<p>Rendered here.</p>')`),
	});
	const read = async () => {
		const items = ['/gone', '/empty', '/app'].map((path) => ({ url: site.url(path) }));
		const run = await own.runNode(
			'crawl4aiMarkdown',
			{ url: '={{ $json.url }}', options: LOCAL },
			{ items },
		);
		return run
			.json('Node')
			.map((item) => /7\.\d\.0/.exec(item.error_message)?.[0] ?? item.fit_markdown);
	};

	await own.rest('POST', '/community-packages', { name: PACKAGE, version: '7.0.0' });
	expect(await read()).toEqual(['7.0.0', '7.0.0', 'Rendered here.']);
	const oldBrowser = `/proc/${readFileSync(join(scratch, 'pid'), 'utf8').trim()}`;
	const old = [oldBrowser, ...readFileSync(join(scratch, 'workers'), 'utf8').trim().split('\n')];
	expect(old.every(existsSync)).toBe(true);

	release('7.1.0');
	await own.rest('PATCH', '/community-packages', { name: PACKAGE, version: '7.1.0' });
	expect(await read()).toEqual(['7.1.0', '7.1.0', 'Rendered here.']);
	await eventually(() => !old.some(existsSync));
}, 600_000);
