import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const markdown = new (globalThis.nodeRequire('markdown-it'))();

const ROOT = join(__dirname, '..');
const FILES = readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) =>
	join('docs', name),
);
const PAGES = ['README.md', 'CHANGELOG.md', ...FILES.filter((name) => name.endsWith('.md'))];

const tokensOf = (page) => markdown.parse(readFileSync(join(ROOT, page), 'utf8'), {});

/** The links and pictures of a page that point into the repository. */
const linksOf = (page) =>
	tokensOf(page)
		.flatMap(({ children }) => children ?? [])
		.map((token) => token.attrGet('href') ?? token.attrGet('src'))
		.filter((address) => address && !/^\w+:/.test(address))
		.map((address) => {
			const [path, anchor] = address.split('#');
			return { file: path ? join(dirname(page), path) : page, anchor };
		});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
	tokensOf(page)
		.filter((_, at, tokens) => tokens[at - 1]?.type === 'heading_open')
		.map(({ content }) =>
			content
				.toLowerCase()
				.replace(/[^\w -]/g, '')
				.replaceAll(' ', '-'),
		);

test.each(PAGES)('every link of %s leads to a file and its heading', (page) => {
	const broken = linksOf(page).filter(
		({ file, anchor }) =>
			!existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
	);
	expect(broken).toEqual([]);
});

test('every page and picture has a link to it', () => {
	const linked = PAGES.flatMap(linksOf).map(({ file }) => file);
	expect(FILES.filter((name) => name.includes('.') && !linked.includes(name))).toEqual([]);
});
