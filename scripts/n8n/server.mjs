import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installN8n } from './runtime.mjs';

const START_MS = 300_000;

/** Keeps n8n on loopback, and from calling home. */
const OFFLINE = {
	N8N_LISTEN_ADDRESS: '127.0.0.1',
	N8N_HOST: '127.0.0.1',
	N8N_DISABLED_MODULES:
		'mcp-registry,instance-ai,agents,agent-evals,chat-hub,workflow-builder,insights',
	...Object.fromEntries(
		[
			'N8N_DIAGNOSTICS_ENABLED',
			'N8N_VERSION_NOTIFICATIONS_ENABLED',
			'N8N_VERSION_NOTIFICATIONS_WHATS_NEW_ENABLED',
			'N8N_TEMPLATES_ENABLED',
			'N8N_DYNAMIC_BANNERS_ENABLED',
			'N8N_PERSONALIZATION_ENABLED',
			'N8N_LICENSE_AUTO_RENEW_ENABLED',
			'N8N_VERIFIED_PACKAGES_ENABLED',
			'N8N_SECURE_COOKIE',
		].map((name) => [name, 'false']),
	),
};

/** The wished port if it is free, else any that is. */
export async function freePort(wished = 0) {
	const server = createServer().listen(wished, '127.0.0.1');
	try {
		await once(server, 'listening');
	} catch {
		return await freePort();
	}
	const { port } = server.address();
	await once(server.close(), 'close');
	return port;
}

/** Starts `n8n start`, or `n8n worker`, with its data in `home`, and waits until it is ready. */
export async function startN8n(home, { port: wished, env = {}, command = 'start' } = {}) {
	const { node, bin, PATH } = installN8n();
	const port = await freePort(wished);
	const log = join(home, `n8n-${port}.log`);
	const output = openSync(log, 'w');
	const child = spawn(node, [bin, command], {
		cwd: home,
		stdio: ['ignore', output, output],
		env: {
			...process.env,
			...OFFLINE,
			PATH,
			NODE_ENV: 'production',
			N8N_USER_FOLDER: home,
			N8N_PORT: port,
			QUEUE_HEALTH_CHECK_ACTIVE: 'true',
			QUEUE_HEALTH_CHECK_PORT: port,
			N8N_WORKER_SERVER_ADDRESS: '127.0.0.1',
			N8N_RUNNERS_BROKER_PORT: await freePort(),
			N8N_GRACEFUL_SHUTDOWN_TIMEOUT: '5',
			...env,
		},
	});
	const exited = once(child, 'exit');
	const stop = async (signal = 'SIGTERM') => void (child.kill(signal), await exited);
	process.once('exit', () => child.kill());
	const url = `http://127.0.0.1:${port}`;
	const isReady = () =>
		fetch(`${url}/healthz/readiness`).then(
			({ ok }) => ok,
			() => false,
		);
	for (const deadline = Date.now() + START_MS; !(await isReady()); await sleep(250)) {
		if (child.exitCode === null && child.signalCode === null && Date.now() < deadline) continue;
		await stop();
		throw new Error(`n8n did not start:\n${readFileSync(log, 'utf8')}`);
	}
	return { url, log, pid: child.pid, exited, stop };
}
