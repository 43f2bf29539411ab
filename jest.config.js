const { packages } = require('./package-lock.json');

// jest cannot require() ES modules as Node does, so the packages that may be one are compiled.
const shipped = Object.entries(packages)
	.filter(([path, entry]) => path && !entry.dev && !entry.peer)
	.map(([path]) => path.split('node_modules/').pop())
	.filter((name) => !['playwright-core', 'undici', '@embedpdf/pdfium'].includes(name));
const forTests = ['parse5', 'micromark[^/]*', 'devlop', '[^/]*character-(reference|entities)'];

module.exports = {
	testEnvironment: '<rootDir>/test/support/environment.js',
	globalSetup: '<rootDir>/test/support/build.js',
	roots: ['<rootDir>/test'],
	testMatch: ['**/*.test.ts'],
	testPathIgnorePatterns: ['<rootDir>/test/n8n/'],
	testTimeout: 60_000,
	// A dynamic import names the compiled file.
	moduleNameMapper: { '^(\\.\\.?/.*)\\.js$': ['$1.js', '$1'] },
	transform: { '\\.m?[jt]s$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
	transformIgnorePatterns: [
		`/node_modules/(?!(.*/node_modules/)?(${[...shipped, ...forTests].join('|')})/)`,
		'<rootDir>/dist/',
		'<rootDir>/scripts/',
	],
};
