import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { closeLater } from './site';

const { findProgram } = globalThis.nodeRequire('../../scripts/programs.mjs');
export const { freePort } = globalThis.nodeRequire('../../scripts/n8n/server.mjs');

/** `describe` where the programs are installed, as they always are in CI. */
export const describeWith = (...programs) =>
	process.env.CI || programs.every(findProgram) ? describe : describe.skip;

/** Starts a server program on a free loopback port. `argsFor` gets the port and a scratch folder. */
export async function startProgram(program, argsFor, how = {}) {
	const port = await freePort();
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-program-'));
	const child = spawn(findProgram(program), argsFor(port, folder), { stdio: 'ignore', ...how });
	const exited = once(child, 'exit');
	const stop = closeLater(async () => {
		child.kill();
		await exited;
		rmSync(folder, { recursive: true, force: true });
	});
	while (!(await accepts(port))) {
		if (child.exitCode !== null) throw new Error(`${program} ended with ${child.exitCode}`);
		await sleep(20);
	}
	return { port, folder, stop };
}

async function accepts(port) {
	const socket = connect(port, '127.0.0.1');
	return await once(socket, 'connect')
		.then(
			() => true,
			() => false,
		)
		.finally(() => socket.destroy());
}

const configured = (folder, lines) => {
	writeFileSync(join(folder, 'config'), lines.join('\n') + '\n');
	return join(folder, 'config');
};

const proxyAt = (protocol, port, login) => ({
	protocol,
	host: '127.0.0.1',
	port,
	username: '',
	password: '',
	...login,
});

/** `from` is the loopback address that the proxy connects from, by which a site can tell it. */
export async function startTinyproxy(login = null, from = '127.0.0.1') {
	const { port, folder, stop } = await startProgram('tinyproxy', (port, folder) => [
		'-d',
		'-c',
		configured(folder, [
			`Port ${port}`,
			'Listen 127.0.0.1',
			`Bind ${from}`,
			`LogFile "${join(folder, 'log')}"`,
			'LogLevel Connect',
			login ? `BasicAuth ${login.username} ${login.password}` : '',
		]),
	]);
	return {
		proxy: proxyAt('http', port, login),
		stop,
		log: () => readFileSync(join(folder, 'log'), 'utf8'),
	};
}

export async function startMicrosocks(login = null, from = '127.0.0.1') {
	const auth = login ? ['-u', login.username, '-P', login.password] : [];
	const { port, stop } = await startProgram('microsocks', (port) => [
		'-i',
		'127.0.0.1',
		'-p',
		String(port),
		'-b',
		from,
		...auth,
	]);
	return { proxy: proxyAt('socks5', port, login), stop };
}

/** A SOCKS5 proxy without a password, for the clients of one address range. */
export async function startDante(allowed) {
	const { port, stop } = await startProgram('danted', (port, folder) => [
		'-p',
		join(folder, 'pid'),
		'-f',
		configured(folder, [
			`internal: 127.0.0.1 port = ${port}`,
			'external: 127.0.0.1',
			'clientmethod: none',
			'socksmethod: none',
			`client pass { from: ${allowed} to: 0/0 }`,
			'socks pass { from: 0/0 to: 127.0.0.0/8 }',
		]),
	]);
	return { proxy: proxyAt('socks5', port, null), stop };
}

export const startRedis = (...more) =>
	startProgram('redis-server', (port, folder) => [
		'--bind',
		'127.0.0.1',
		'--port',
		String(port),
		'--dir',
		folder,
		...more,
	]);
