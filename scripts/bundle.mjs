// Loading hundreds of small files is most of a cold start, so the modules at which a program or a
// worker starts are replaced in dist/ by bundles. Each does the same as the module that it replaces.
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './shell.mjs';

const SOURCE = join(ROOT, 'src');

/** Paths under src/. Where one loads another on first use, it gets that bundle and not a copy. */
const ENTRIES = [
	'index',
	'cli/main',
	'scrape/convert',
	'site/sitemaps/parse-sitemap',
	'sync/diff/page-diff',
	'chunks/cl100k',
	'page/encoding/detect-encoding',
	'page/documents/csv',
	'page/documents/markdown-file',
	'page/documents/office/office',
	'page/documents/openapi/openapi',
	'page/documents/pdf/pdf',
	'page/documents/xml',
];
/** A process must have only one of each: the classes that are tested for, and the allowance's state. */
const SHARED = ['errors', 'page/allowance'];

const externals = (entry) => ({
	name: 'externals',
	setup({ onResolve }) {
		onResolve({ filter: /./ }, ({ path, kind, importer }) => {
			if (!importer.startsWith(SOURCE)) return null;
			const isLazy = kind !== 'import-statement';
			if (!path.startsWith('.')) return isLazy ? { path, external: true } : null;
			const name = relative(SOURCE, resolve(dirname(importer), path)).replaceAll('\\', '/');
			const module = name.replace(/\.js$/, '');
			const staysOut =
				SHARED.includes(module) || name.endsWith('.json') || (isLazy && ENTRIES.includes(module));
			const from = relative(dirname(entry), module).replaceAll('\\', '/');
			return staysOut ? { path: `./${from}`, external: true } : null;
		});
	},
});

/**
 * Most of linkedom is for parsing HTML and style sheets, matching selectors and serialising, with
 * older copies of our own libraries. The fragments for turndown need none of it.
 */
const withoutParsers = {
	name: 'without parsers',
	setup({ onResolve, onLoad }) {
		onResolve({ filter: /^(cssomnom|htmlparser2|css-select)/ }, ({ path, importer }) =>
			/node_modules[\\/]linkedom/.test(importer) ? { path, namespace: 'left-out' } : null,
		);
		onLoad({ filter: /./, namespace: 'left-out' }, () => ({ contents: 'module.exports = {}' }));
	},
};

/** Gives the folders of the packages that went in. */
async function bundle(entry) {
	const outfile = join(ROOT, 'dist/src', `${entry}.js`);
	const { metafile } = await build({
		absWorkingDir: ROOT,
		entryPoints: [join(SOURCE, `${entry}.ts`)],
		outfile,
		bundle: true,
		platform: 'node',
		target: 'node20.19',
		mainFields: ['module', 'main'],
		supported: { 'dynamic-import': false },
		// turndown is always given a tree, and its other build loads a whole DOM to parse text.
		alias: { turndown: 'turndown/lib/turndown.browser.es.js' },
		// A library's tables, which it loads when they are needed, stay files of their own.
		loader: { '.json': 'copy' },
		minifyWhitespace: true,
		minifySyntax: true,
		lineLimit: 200,
		// The first finds its own files, and linkedom only tries for the second.
		external: ['@embedpdf/pdfium', 'canvas'],
		plugins: [externals(entry), withoutParsers],
		metafile: true,
		logLevel: 'error',
	});
	// An incremental compiler then takes it for outdated, and does not leave a bundle of old code.
	utimesSync(outfile, 0, 0);
	return Object.keys(metafile.inputs).flatMap(
		(file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
	);
}

function notice(folder) {
	const { name, version, license } = JSON.parse(readFileSync(join(ROOT, folder, 'package.json')));
	const texts = readdirSync(join(ROOT, folder))
		.filter((file) => /^licen[cs]e/i.test(file))
		.map((file) => readFileSync(join(ROOT, folder, file), 'utf8').trim());
	return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

const packages = new Set((await Promise.all(ENTRIES.map(bundle))).flat().sort());
writeFileSync(
	join(ROOT, 'dist/src/BUNDLED-LICENSES.txt'),
	[...packages].map(notice).join(`\n\n${'-'.repeat(80)}\n\n`),
);
