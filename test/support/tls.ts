import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { closeLater } from './site';
import { LOCAL } from './workflow';

/** A self-signed certificate for 127.0.0.1 and localhost. */
export function makeCertificate() {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-tls-'));
	closeLater(() => rmSync(folder, { recursive: true }));
	const request =
		'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
	execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
	const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
	return { key, cert, path: join(folder, 'cert') };
}

/** Reads URLs with the built library in a process of its own, which must then end by itself. */
export async function readInProcess(urls, options = {}, env = {}) {
	const program = `require(process.argv[1]).readPages(...JSON.parse(process.argv[2]))
		.then((items) => console.log(JSON.stringify({ items, left: process.getActiveResourcesInfo() })))`;
	const args = [
		'-e',
		program,
		join(__dirname, '../..'),
		JSON.stringify([urls, { ...LOCAL, ...options }]),
	];
	const { stdout } = await promisify(execFile)(process.execPath, args, {
		env: { ...process.env, ...env },
		maxBuffer: Infinity,
	});
	return JSON.parse(stdout);
}
