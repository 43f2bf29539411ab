const { mkdtempSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

/** Starts the one n8n that the test files share, with the packed package installed. */
module.exports = async () => {
	require('./build')();
	const { installPackage } = require('../../scripts/n8n/community-package.mjs');
	const { startN8n } = require('../../scripts/n8n/server.mjs');
	const { logIn } = require('../../scripts/n8n/api.mjs');
	const home = mkdtempSync(join(tmpdir(), 'crawl4ai-n8n-'));
	globalThis.sharedN8n = { home };
	installPackage(home);
	const { url, log, stop } = await startN8n(home);
	globalThis.sharedN8n.stop = stop;
	process.env.SHARED_N8N = JSON.stringify({
		url,
		log,
		home,
		cookie: await logIn(url, 'Test-password-1'),
	});
};
