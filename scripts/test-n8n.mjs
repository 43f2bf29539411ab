import { spawnSync } from 'node:child_process';
import { installN8n } from './n8n/runtime.mjs';
import { installChromium, installPrograms, PYTHON_DOCS } from './programs.mjs';
import { installDependencies } from './set-up.mjs';
import { ROOT, say } from './shell.mjs';

installDependencies();
installN8n();
installChromium();
installPrograms({
	'tinyproxy-bin': 'tinyproxy',
	'redis-server': 'redis-server',
	'python3.11-doc': PYTHON_DOCS,
});
say('Running workflows in the real n8n');
const args = ['jest', '--config', 'jest.n8n.config.js', ...process.argv.slice(2)];
process.exit(spawnSync('npx', args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1);
