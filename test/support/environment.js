const { TestEnvironment } = require('jest-environment-node');

/** Gives tests Node's own `require`, to load n8n's engine and the built nodes just as n8n does. */
module.exports = class extends TestEnvironment {
	async setup() {
		await super.setup();
		this.global.nodeRequire = require;
	}
};
