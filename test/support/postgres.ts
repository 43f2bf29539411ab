import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './proxies';
import { closeLater } from './site';

const { findProgram } = globalThis.nodeRequire('../../scripts/programs.mjs');
const shell = globalThis.nodeRequire('../../scripts/shell.mjs');

const PACKAGES = ['postgresql=18', 'pgvector=0.8'];
const NOBODY = 65534;

if (!findProgram('micromamba')) {
	shell.say(
		'PostgreSQL with pgvector is installed by micromamba, which is not on PATH. Install it to run the tests that need them.',
	);
}

/**
 * PostgreSQL refuses to run as root, has its own path built in, and as another user cannot look into
 * root's cache. So only the downloads are cached, and each run links them into a folder of its own.
 */
function install(prefix) {
	shell.say('Setting up PostgreSQL and pgvector');
	const where = ['--root-prefix', join(shell.CACHE, 'micromamba'), '--prefix', prefix];
	shell.run('micromamba', ['create', '--yes', ...where, '--channel', 'conda-forge', ...PACKAGES], {
		quiet: true,
	});
}

/** A PostgreSQL with pgvector on loopback. Use it under `describeWith('micromamba')`. */
export async function startPostgres() {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-postgres-'));
	const [prefix, data] = [join(folder, 'programs'), join(folder, 'data')];
	let stop = async () => {};
	closeLater(() => stop().then(() => rmSync(folder, { recursive: true, force: true })));
	install(prefix);
	const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : null;
	if (account) chownSync(folder, NOBODY, NOBODY);
	const bin = (name) => join(prefix, 'bin', name);
	const how = { ...account, cwd: folder, env: { TZ: 'GMT' } };
	execFileSync(
		bin('initdb'),
		['-D', data, '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
		how,
	);
	const port = await freePort();
	const where = ['-h', '127.0.0.1', '-p', String(port)];
	const server = spawn(bin('postgres'), ['-D', data, '-F', '-k', '', ...where], {
		...how,
		stdio: 'ignore',
	});
	const exited = once(server, 'exit');
	stop = async () => {
		// With this signal it does not wait for n8n's pooled connections.
		server.kill('SIGINT');
		await exited;
	};
	while (spawnSync(bin('pg_isready'), where).status !== 0) {
		if (server.exitCode !== null) throw new Error(`PostgreSQL ended with ${server.exitCode}`);
		await sleep(50);
	}
	const login = { host: '127.0.0.1', port, user: 'test', password: 'unused', database: 'postgres' };
	const execute = (sql) => {
		const args = [...where, '-U', login.user, '-d', login.database, '-XAtc', sql];
		return execFileSync(bin('psql'), args, { encoding: 'utf8', stdio: 'pipe' });
	};
	const rows = (query) =>
		JSON.parse(execute(`SELECT coalesce(json_agg(found), '[]') FROM (${query}) found`));
	return { login, execute, rows };
}
