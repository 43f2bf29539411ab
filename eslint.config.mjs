import js from '@eslint/js';
import { configWithoutCloudSupport } from '@n8n/node-cli/eslint';

/** From the top down: a folder of src/ may import only those after it. */
const layers = [
	'cli',
	'sync',
	'search',
	'site',
	'scrape',
	'browser',
	'fetch',
	'net',
	'extract',
	'chunks',
	'query',
	'fit',
	'markdown',
	'page',
	'options',
];

const noN8n = {
	regex: '^(n8n-|@n8n/)|(^|/)(nodes|credentials)/',
	message: 'The crawler imports nothing from n8n.',
};

/** Paths are compared as resolved, so a subfolder may share its name with a layer. */
const layerZones = layers.slice(1).map((layer, place) => ({
	target: `src/${layer}`,
	from: layers.slice(0, place + 1).map((above) => `src/${above}`),
	message: `${layer}/ may import only the folders after it in eslint.config.mjs.`,
}));

/** n8n's rules for node code do not fit code that knows nothing of n8n. */
const nodeRulesOff = Object.fromEntries(
	configWithoutCloudSupport
		.flatMap((config) => Object.keys(config.rules ?? {}))
		.filter((rule) => rule.startsWith('@n8n/community-nodes/'))
		.map((rule) => [rule, 'off']),
);

export default [
	...configWithoutCloudSupport,
	{
		rules: {
			'@n8n/community-nodes/no-runtime-dependencies': 'off',
			// An install from a git URL needs `prepare` to build.
			'@n8n/community-nodes/no-forbidden-lifecycle-scripts': 'off',
			// The package has no public address or mailbox to name.
			'@n8n/community-nodes/require-homepage': 'off',
			'@n8n/community-nodes/valid-author': 'off',
		},
	},
	{
		files: ['**/*.ts'],
		// The type checker does these, and much faster.
		rules: {
			'import-x/default': 'off',
			'import-x/named': 'off',
			'import-x/namespace': 'off',
			'import-x/no-named-as-default': 'off',
			'import-x/no-named-as-default-member': 'off',
		},
	},
	{
		files: ['{src,nodes,credentials}/**/*.ts'],
		rules: {
			'@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
		},
	},
	{
		// n8n loads neither the command line nor the library, and documents are read in workers, which start afresh.
		files: ['{src,nodes,credentials}/**/*.ts'],
		ignores: ['src/cli/**', 'src/library.ts', 'src/page/documents/**'],
		rules: {
			'@typescript-eslint/no-require-imports': 'off',
			'no-restricted-syntax': [
				'error',
				{
					selector: 'ImportExpression',
					message:
						"An update in n8n clears only require's cache, so import() keeps old code. Write require('x') as typeof import('x').",
				},
			],
		},
	},
	{ files: ['{src,test,bench,scripts}/**/*.ts'], rules: nodeRulesOff },
	{ files: ['{test,bench,scripts}/**/*.ts'], rules: { 'no-console': 'off' } },
	{
		files: ['src/**/*.ts'],
		rules: {
			'no-restricted-imports': ['error', { patterns: [noN8n] }],
			'import-x/no-restricted-paths': [
				'error',
				{ basePath: import.meta.dirname, zones: layerZones },
			],
		},
	},
	{
		files: ['credentials/*.ts'],
		rules: {
			'n8n-nodes-base/cred-class-field-documentation-url-missing': 'off',
			// These cannot see a test in shared code, or that an endpoint may hold a key.
			'@n8n/community-nodes/credential-test-required': 'off',
			'@n8n/community-nodes/credential-unnecessary-password': 'off',
		},
	},
	{
		files: ['**/*.{js,mjs}'],
		rules: { ...js.configs.recommended.rules, 'no-undef': 'off' },
	},
];
