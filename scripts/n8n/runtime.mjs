import { copyFileSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { findProgram } from '../programs.mjs';
import { CACHE, once, readJson, ROOT, run, say } from '../shell.mjs';

const HERE = join(ROOT, 'scripts/n8n');
const NODE_VERSIONS = '24.0.0 - 24.24.0';

/** The path of Node 24, which n8n needs: this one, or one installed from npm. */
export function installNode() {
	if (process.versions.node.startsWith('24.')) return process.execPath;
	const { platform, arch } = process;
	const name = `node-${platform === 'darwin' && arch === 'arm64' ? 'bin-' : ''}${platform}-${arch}`;
	const folder = join(CACHE, 'node-24');
	once(folder, [name, NODE_VERSIONS], () => {
		say('Installing Node 24 for n8n');
		run('npm', ['install', '--prefix', folder, '--ignore-scripts', `${name}@${NODE_VERSIONS}`], {
			quiet: true,
			cwd: folder,
		});
	});
	return join(folder, 'node_modules', name, 'bin/node');
}

/** Installs the pinned n8n outside the checkout, and gives what is needed to run it. */
export function installN8n() {
	const node = installNode();
	const PATH = dirname(node) + delimiter + process.env.PATH;
	const version = readJson(join(HERE, 'package.json')).dependencies.n8n;
	const cwd = join(CACHE, `n8n-${version}`);
	once(cwd, [readFileSync(join(HERE, 'package-lock.json'))], () => {
		say(`Installing n8n ${version} into ${cwd} (3 GB and a few minutes, the first time only)`);
		for (const file of ['package.json', 'package-lock.json'])
			copyFileSync(join(HERE, file), join(cwd, file));
		// With scripts on, addons that n8n does not need here fail to download.
		run('npm', ['ci', '--ignore-scripts', '--loglevel=error'], { cwd, env: { PATH } });
		say("Preparing n8n's SQLite driver (about a minute)");
		// Compiled where a compiler is at hand, which needs no download; else fetched ready-made.
		const compile = ['make', 'g++', 'python3'].every(findProgram) && {
			npm_config_nodedir: dirname(dirname(node)),
			npm_config_build_from_source: 'true',
			JOBS: 'max',
		};
		run('npm', ['rebuild', 'sqlite3'], { quiet: true, cwd, env: { PATH, ...compile } });
	});
	return { node, PATH, bin: join(cwd, 'node_modules/n8n/bin/n8n') };
}
