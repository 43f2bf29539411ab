// One small job for each feature, as a call of the library, a command and a node.
import { LOCAL } from '../test/support/workflow.ts';

const FLAGS = ['--allow-private-network', '--delay-ms', '0'];
const QUESTION = 'How do I pretty-print JSON?';

/** `origins` are those of n8n-sites.mjs. Each `library` gives something with a length. */
export function workloads({ docs, files, shop }) {
	const read = (url, chunks = false) => ({
		library: async ({ readPages }) =>
			(await readPages([url], { ...LOCAL, chunks }))[0].fit_markdown,
		command: ['markdown', url, ...FLAGS, ...(chunks ? ['--format', 'chunks'] : [])],
		node: ['crawl4aiMarkdown', { url, output: chunks ? 'chunks' : 'page', options: LOCAL }],
	});
	const extract = (url, method) => ({
		library: async ({ extractJson }) => (await extractJson(url, { ...LOCAL, method }))[0].data,
		command: ['extract', url, '--method', method, ...FLAGS],
		node: ['extractJson', { url, method, options: LOCAL }],
	});
	const url = `${docs}/index.html`;
	return {
		'A page of 20 KB': read(`${docs}/library/colorsys.html`),
		'A page of 690 KB': read(`${docs}/library/stdtypes.html`),
		'Chunks of the 20 KB page': read(`${docs}/library/colorsys.html`, true),
		'A PDF with a table': read(`${files}/table.pdf`),
		'A Word file': read(`${files}/handbook.docx`),
		'An Excel file': read(`${files}/fees.xlsx`),
		'Extract: product': extract(shop, 'product'),
		'Extract: automatic': extract(`${docs}/py-modindex.html`, 'auto'),
		'Search of the manual': {
			library: async ({ searchSite }) => (await searchSite(url, QUESTION, LOCAL)).passages,
			command: ['search', url, QUESTION, ...FLAGS],
			node: ['crawlSite', { url, output: 'search', searchQuery: QUESTION, options: LOCAL }],
		},
	};
}
