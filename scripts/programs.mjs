import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, say } from './shell.mjs';

/** A real site for tests and benchmarks, from Debian's python3.11-doc. */
export const PYTHON_DOCS = '/usr/share/doc/python3.11/html';

/** The path of a program on PATH, or of a file given by its absolute path; null if it is not there. */
export function findProgram(name) {
	const folders = name.startsWith('/') ? [''] : [...process.env.PATH.split(delimiter), '/usr/sbin'];
	return folders.map((folder) => join(folder, name)).find((path) => existsSync(path)) ?? null;
}

/**
 * Installs the Debian packages whose program or file is missing: `{ 'tinyproxy-bin': 'tinyproxy' }`.
 * Where that cannot be done, it says why and returns false, and the tests that need them are
 * skipped. In CI it throws.
 */
export function installPrograms(wanted) {
	const missing = Object.keys(wanted).filter((name) => !findProgram(wanted[name]));
	if (missing.length === 0) return true;
	say(`Installing ${missing.join(', ')} for the tests`);
	const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
	const apt = (...args) => {
		const [command, ...rest] = [
			...asRoot,
			'env',
			'DEBIAN_FRONTEND=noninteractive',
			'apt-get',
			...args,
		];
		run(command, rest, { quiet: true });
	};
	try {
		apt('update');
		apt('install', '--yes', '--no-install-recommends', ...missing);
		return true;
	} catch (error) {
		if (process.env.CI) throw error;
		say(
			`Could not install them: ${error.message.trim()}\nTo try it yourself, run: sudo apt-get install ${missing.join(' ')}`,
		);
		return false;
	}
}

/** Debian's Chromium or, on other systems, Playwright's own. */
export function installChromium() {
	if (!installPrograms({ chromium: 'chromium' })) {
		say("Installing Playwright's Chromium instead");
		run('npx', ['playwright-core', 'install', 'chromium']);
	}
}
