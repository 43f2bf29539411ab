import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { DEMO_ORIGIN, demoSite } from './demo-site.mjs';
import { logIn, OWNER_EMAIL, restApi } from './n8n/api.mjs';
import { installPackage } from './n8n/community-package.mjs';
import { importExamples } from './n8n/examples.mjs';
import { installN8n } from './n8n/runtime.mjs';
import { freePort, startN8n } from './n8n/server.mjs';
import { build } from './set-up.mjs';
import { CACHE, say } from './shell.mjs';

const HOME = join(CACHE, 'demo');
/** Holds the demo site's address as the saved examples have it. */
const SITE_FILE = join(HOME, 'site');
const FIRST_EXAMPLE = 'crawl-a-site.json';

function ownerPassword() {
	const path = join(HOME, 'password');
	if (!existsSync(path))
		writeFileSync(path, `Demo1-${randomBytes(9).toString('base64url')}`, { mode: 0o600 });
	return readFileSync(path, 'utf8');
}

/** At its usual port or, while that is taken, at the one that it had last time. */
async function startDemoSite(earlierSite) {
	const [usual, earlier] = [DEMO_ORIGIN, earlierSite].map((site) => Number(new URL(site).port));
	const port = (await freePort(usual)) === usual ? usual : await freePort(earlier);
	await once(createServer(demoSite()).listen(port, '127.0.0.1'), 'listening');
	return `http://127.0.0.1:${port}`;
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

const earlierSite = existsSync(SITE_FILE) ? readFileSync(SITE_FILE, 'utf8') : DEMO_ORIGIN;
const site = await startDemoSite(earlierSite);
say('Starting n8n');
n8n = await startN8n(HOME, { port: Number(process.env.N8N_PORT ?? 5678) });
const password = ownerPassword();
const first = await logIn(n8n.url, password)
	.then((cookie) => importExamples(restApi(n8n.url, cookie), site, earlierSite))
	.then((ids) => {
		writeFileSync(SITE_FILE, site);
		return ids[FIRST_EXAMPLE];
	})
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
