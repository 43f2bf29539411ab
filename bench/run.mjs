// Usage: npm run bench -- DATA_DIR [NAME...]
// Runs the benchmarks one after another, on Node 24, with the peers of bench/package.json.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { installNode } from '../scripts/n8n/runtime.mjs';
import { installChromium, installPrograms, PYTHON_DOCS } from '../scripts/programs.mjs';
import { build } from '../scripts/set-up.mjs';
import { once, ROOT, run, say } from '../scripts/shell.mjs';

const cwd = join(ROOT, 'bench');
const [given, ...wanted] = process.argv.slice(2);
const data = given && resolve(process.env.INIT_CWD ?? '.', given);

const BENCHMARKS = {
	convert: [data],
	n8n: [],
	memory: [],
	browser: [],
	extract: [join(data ?? '', 'wcxb')],
	features: [],
	documents: [],
	site: [],
	retrieval: [],
	search: [],
	fetching: [data],
};

if (!data || wanted.some((name) => !(name in BENCHMARKS))) {
	console.error(`Usage: npm run bench -- DATA_DIR [${Object.keys(BENCHMARKS).join(' ')}]`);
	process.exit(2);
}

build();
installChromium();
installPrograms({ 'python3.11-doc': PYTHON_DOCS });
const node = installNode();
const PATH = dirname(node) + delimiter + process.env.PATH;
once(join(cwd, 'node_modules'), [readFileSync(join(cwd, 'package.json'))], () => {
	say('Installing the peers');
	run('npm', ['install', '--ignore-scripts', '--no-package-lock', '--loglevel=error'], {
		cwd,
		env: { PATH },
	});
});

for (const name of wanted.length > 0 ? wanted : Object.keys(BENCHMARKS)) {
	say(name);
	const args = ['--expose-gc', '--no-warnings', join(cwd, `${name}.mjs`), ...BENCHMARKS[name]];
	const { status } = spawnSync(node, args, { stdio: 'inherit', env: { ...process.env, PATH } });
	if (status !== 0) process.exitCode = 1;
}
