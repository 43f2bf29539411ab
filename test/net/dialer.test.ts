import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { Dialer } from '../../src/net/dialer';
import { closeLater } from '../support/site';

// Linux drops a connection attempt while the listener's queue is full, and repeats it a second later.
(process.platform === 'linux' ? test : test.skip)(
	'a slow handshake is not given up for an IPv6 address that does not work',
	async () => {
		const program = `const server = require('net').createServer((socket) => socket.on('error', () => {}));
			server.listen({ port: 0, host: '127.0.0.1', backlog: 1 }, () => {
				require('fs').writeSync(1, String(server.address().port));
				require('fs').readSync(0, Buffer.alloc(1));
			});`;
		const child = spawn(process.execPath, ['-e', program]);
		closeLater(() => child.kill());
		const port = Number(await once(child.stdout, 'data'));
		const queued = [connect(port, '127.0.0.1'), connect(port, '127.0.0.1')];
		await Promise.all(queued.map((socket) => once(socket, 'connect')));
		const addresses = [
			{ address: '127.0.0.1', family: 4 },
			{ address: '::1', family: 6 },
		];
		const lookup = (_host, _options, done) => done(null, addresses);
		const dialer = new Dialer();
		const since = performance.now();
		const dialling = dialer.direct(
			{ host: 'far.test', port },
			{ lookup, signal: new AbortController().signal },
		);
		setTimeout(() => child.stdin.write('\n'), 300);
		expect((await dialling).remoteAddress).toBe('127.0.0.1');
		expect(performance.now() - since).toBeGreaterThan(250);
		for (const socket of queued) socket.destroy();
		await dialer.close();
	},
);
