module.exports = {
	...require('./jest.config'),
	roots: ['<rootDir>/test/n8n'],
	testPathIgnorePatterns: [],
	testTimeout: 300_000,
	maxWorkers: 1,
	globalSetup: '<rootDir>/test/support/n8n-start.js',
	globalTeardown: '<rootDir>/test/support/n8n-stop.js',
};
