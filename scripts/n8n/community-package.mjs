import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST, once, readJson, run, say } from '../shell.mjs';

/** Packs the built checkout into `folder`, and gives the tarball's path. */
export function pack(folder) {
	mkdirSync(folder, { recursive: true });
	run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { quiet: true });
	return join(folder, `${MANIFEST.name}-${MANIFEST.version}.tgz`);
}

/** Installs the packed package into an n8n's user folder, step for step as the editor's installer does. */
export function installPackage(home) {
	const nodes = join(home, '.n8n/nodes');
	const tarball = pack(nodes);
	const cwd = join(nodes, 'node_modules', MANIFEST.name);
	once(cwd, [readFileSync(tarball)], () => {
		say('Installing the packed package into n8n');
		rmSync(cwd, { recursive: true });
		mkdirSync(cwd);
		run('tar', ['-xzf', tarball, '-C', cwd, '--strip-components=1']);
		const manifest = readJson(join(cwd, 'package.json'));
		for (const kind of ['dev', 'peer', 'optional']) delete manifest[`${kind}Dependencies`];
		writeFileSync(join(cwd, 'package.json'), JSON.stringify(manifest));
		const flags = [
			'--bin-links=false',
			'--install-strategy=shallow',
			'--ignore-scripts',
			'--package-lock=false',
		];
		run('npm', ['install', ...flags, '--audit=false', '--fund=false'], { quiet: true, cwd });
	});
	rmSync(tarball);
	return cwd;
}
