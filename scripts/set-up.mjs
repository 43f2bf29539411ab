import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MANIFEST, once, readJson, ROOT, run, say } from './shell.mjs';

export function installDependencies() {
	const { packages } = readJson(join(ROOT, 'package-lock.json'));
	const isInstalled = (name) => {
		const manifest = join(ROOT, 'node_modules', name, 'package.json');
		return (
			existsSync(manifest) &&
			readJson(manifest).version === packages[`node_modules/${name}`].version
		);
	};
	const names = Object.keys({ ...MANIFEST.dependencies, ...MANIFEST.devDependencies });
	// npm writes this file last, so an interrupted install lacks it.
	if (existsSync(join(ROOT, 'node_modules/.package-lock.json')) && names.every(isInstalled)) return;
	say('Installing dependencies (about a minute)');
	run('npm', ['install', '--no-save', '--include=dev', '--ignore-scripts', '--loglevel=error']);
}

export function build() {
	installDependencies();
	const sources = ['src', 'nodes', 'credentials']
		.flatMap((folder) =>
			readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)),
		)
		.filter((path) => statSync(join(ROOT, path)).isFile())
		.concat('tsconfig.json', 'gulpfile.js', 'scripts/bundle.mjs', 'package-lock.json')
		.sort();
	const inputs = sources.flatMap((path) => [path, readFileSync(join(ROOT, path))]);
	once(join(ROOT, 'dist'), inputs, () => {
		say('Building');
		run('npx', ['n8n-node', 'build'], { quiet: true });
		run('npx', ['gulp', 'assets'], { quiet: true });
		run(process.execPath, ['scripts/bundle.mjs'], { quiet: true });
	});
	// Lets `npm pack` pass: see the README in that folder.
	writeFileSync(join(ROOT, 'scripts/pack-guard/.npmignore'), '*\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
	if (process.argv[2] === 'build') build();
	else installDependencies();
}
