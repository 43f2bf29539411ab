const { rmSync } = require('node:fs');

module.exports = async () => {
	await globalThis.sharedN8n.stop?.();
	rmSync(globalThis.sharedN8n.home, { recursive: true, force: true });
};
