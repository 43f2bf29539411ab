const { dependencies } = require('./package.json');
const { packages } = require('./package-lock.json');

// jest cannot require() ES modules as Node does, so the product's own dependencies are compiled.
const shipped = Object.entries(packages)
	.filter(([path, entry]) => path && !entry.dev && !entry.peer)
	.map(([path]) => path.split('node_modules/').pop());
const esModules = [...new Set([...Object.keys(dependencies), ...shipped, 'parse5'])];

module.exports = {
	testEnvironment: 'node',
	roots: ['<rootDir>/test'],
	testMatch: ['**/*.test.ts'],
	testPathIgnorePatterns: ['<rootDir>/test/n8n/'],
	testTimeout: 60_000,
	transform: { '\\.m?[jt]s$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
	transformIgnorePatterns: [`/node_modules/(?!.*(${esModules.join('|')})/)`, '<rootDir>/dist/'],
};
