import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { DEMO_ORIGIN, demoSite } from './demo-site.mjs';
import { logIn, OWNER_EMAIL, restApi } from './n8n/api.mjs';
import { installPackage } from './n8n/community-package.mjs';
import { installN8n } from './n8n/runtime.mjs';
import { freePort, startN8n } from './n8n/server.mjs';
import { build } from './set-up.mjs';
import { CACHE, ROOT, say } from './shell.mjs';

const HOME = join(CACHE, 'demo');
const FIRST_EXAMPLE = 'crawl-a-site.json';

function ownerPassword() {
	const path = join(HOME, 'password');
	if (!existsSync(path))
		writeFileSync(path, `Demo1-${randomBytes(9).toString('base64url')}`, { mode: 0o600 });
	return readFileSync(path, 'utf8');
}

async function startDemoSite() {
	const port = await freePort(Number(new URL(DEMO_ORIGIN).port));
	await once(createServer(demoSite()).listen(port, '127.0.0.1'), 'listening');
	return `http://127.0.0.1:${port}`;
}

/** Imports the examples that are not there yet, so that edits survive. Gives the first one's ID. */
async function importExamples(rest, site) {
	const saved = await rest('GET', '/workflows');
	const ids = {};
	for (const file of readdirSync(join(ROOT, 'examples'))) {
		const example = JSON.parse(
			readFileSync(join(ROOT, 'examples', file), 'utf8').replaceAll(DEMO_ORIGIN, site),
		);
		const name = site === DEMO_ORIGIN ? example.name : `${example.name} (${site})`;
		const workflow =
			saved.find((old) => old.name === name) ??
			(await rest('POST', '/workflows', { ...example, name }));
		ids[file] = workflow.id;
	}
	return ids[FIRST_EXAMPLE];
}

build();
installN8n();
mkdirSync(HOME, { recursive: true });
installPackage(HOME);

let n8n;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
	process.on(signal, async () => {
		await n8n?.stop();
		process.exit(0);
	});
}

const site = await startDemoSite();
say('Starting n8n');
n8n = await startN8n(HOME, { port: Number(process.env.N8N_PORT ?? 5678) });
const password = ownerPassword();
const first = await logIn(n8n.url, password)
	.then((cookie) => importExamples(restApi(n8n.url, cookie), site))
	.catch((error) => say(`The examples were not imported: ${error.message}`));

console.log(`
  n8n        ${n8n.url}${first ? `/workflow/${first}` : ''}
  Sign in    ${OWNER_EMAIL}   ${password}
  Demo site  ${site}
  Log        ${n8n.log}

  Open n8n and press "Execute workflow". Ctrl-C ends everything.
`);
const [code] = await n8n.exited;
process.exit(code ?? 0);
