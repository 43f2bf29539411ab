import { spawnSync } from 'node:child_process';
import { installChromium, installPrograms } from './programs.mjs';
import { installDependencies } from './set-up.mjs';
import { ROOT, say } from './shell.mjs';

installDependencies();
installChromium();
installPrograms({
	'tinyproxy-bin': 'tinyproxy',
	microsocks: 'microsocks',
	'dante-server': 'danted',
	openssl: 'openssl',
	'redis-server': 'redis-server',
});
say('Running the tests');
const jest = spawnSync('npx', ['jest', ...process.argv.slice(2)], { cwd: ROOT, stdio: 'inherit' });
process.exit(jest.status ?? 1);
