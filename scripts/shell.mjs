import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
export const MANIFEST = readJson(join(ROOT, 'package.json'));

/** Large tools live here, so that a fresh clone finds them again. */
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), MANIFEST.name);

export function readJson(path) {
	return JSON.parse(readFileSync(path, 'utf8'));
}

export function say(text) {
	console.log(`▸ ${text}`);
}

/** Runs a command to its end and throws if it fails. With `quiet`, its output shows only then. */
export function run(command, args, { quiet = false, env = {}, cwd = ROOT } = {}) {
	// `npm run` hands this checkout's npm settings down, and they do not hold in other folders.
	const inherited = Object.entries(process.env).filter(
		([name]) => !/^npm_config_(ignore_scripts|local_prefix)$/i.test(name),
	);
	const { status, error, stdout, stderr } = spawnSync(command, args, {
		cwd,
		env: { ...Object.fromEntries(inherited), ...env },
		stdio: quiet ? 'pipe' : 'inherit',
		encoding: 'utf8',
		maxBuffer: Infinity,
	});
	if (status === 0) return stdout;
	const output = error?.message ?? `${stdout ?? ''}${stderr ?? ''}`;
	throw new Error(`"${[command, ...args].join(' ')}" failed.\n${output}`);
}

/** Does `work` unless `folder` holds its finished result for the same inputs. */
export function once(folder, inputs, work) {
	const stamp = join(folder, '.made-from');
	const hash = inputs.reduce((sum, input) => sum.update(input), createHash('sha256')).digest('hex');
	if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;
	rmSync(stamp, { force: true });
	mkdirSync(folder, { recursive: true });
	work();
	writeFileSync(stamp, hash);
}
