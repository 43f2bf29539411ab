import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parseFragment } from 'parse5';
import { markdown, open } from '../support/markdown';

const markdownIt = new MarkdownIt({ html: true });
const extensions = [gfm()];
const renderers = {
	micromark: (text) =>
		micromark(text, { allowDangerousHtml: true, extensions, htmlExtensions: [gfmHtml()] }),
	'markdown-it': (text) => markdownIt.render(text),
};
const settings = { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 600) };

const fragments = [
	...'* ** _ __ ~ ~~ ` `` ``` \\ [ ] ( ) ! < > & # ## - + = | : . " $ ^ 1. 2) --- ==='.split(' '),
	...'<b> </b> <!-- &amp; &#35; [x] [^1] ](javascript:go) <x@y.z> a_b 「 」 。 € 😀'.split(' '),
	...['vent', 'bed', '7', '温室', 'é', ' ', ' ', ' ', ' ', '\n', '\u00a0', '\u3000'],
];
const escapeHtml = (text) => text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const text = fc
	.array(fc.constantFrom(...fragments), { minLength: 1, maxLength: 5 })
	.map((parts) => escapeHtml(parts.join('')));
const some = (part, maxLength) =>
	fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(''));
const wrap = (tags, content) =>
	fc
		.tuple(fc.constantFrom(...tags), content)
		.map(([tag, inside]) => `<${tag}>${inside}</${tag.split(' ')[0]}>`);

const styles = ['b', 'strong', 'i', 'em', 'del', 'code', 'span', 'sup', 'sub'];
const links = ['a href="/a"', 'a href="/b_(1"', 'a href="javascript:go()"'];
const { blocks } = fc.letrec((tie) => ({
	inline: fc.oneof(
		{ maxDepth: 3, depthIdentifier: 'inline' },
		{ weight: 5, arbitrary: text },
		{ weight: 1, arbitrary: fc.constant('<br>') },
		{ weight: 1, arbitrary: text.map((alt) => `<img src="/i.png" alt="${alt}">`) },
		{ weight: 6, arbitrary: wrap([...styles, ...links], tie('line')) },
	),
	line: some(tie('inline'), 4),
	block: fc.oneof(
		{ maxDepth: 2, depthIdentifier: 'block' },
		{ weight: 6, arbitrary: wrap(['p', 'p', 'div', 'h2'], tie('line')) },
		wrap(['pre'], text),
		wrap(['blockquote'], tie('blocks')),
		wrap(['ul', 'ol', 'ol start="9"'], some(wrap(['li'], tie('blocks')), 3)),
		wrap(['table'], some(wrap(['tr'], some(wrap(['td'], tie('line')), 3)), 3)),
	),
	blocks: some(tie('block'), 3),
}));

const BLOCKS = /^(?:p|div|h\d|pre|li|blockquote|td|th|br)$/;
const spaced = (node) => {
	const inside = node.value ?? (node.childNodes ?? []).map(spaced).join('');
	return BLOCKS.test(node.nodeName) ? ` ${inside} ` : inside;
};
const wordsOf = (html) => spaced(parseFragment(html)).split(/\s+/).filter(Boolean);

/** The same characters in the same order, and every gap between words still there. */
function expectSameText(rendered, html) {
	const [got, wanted] = [wordsOf(rendered), wordsOf(html)];
	expect(got.join('')).toBe(wanted.join(''));
	const gaps = (words) => words.map((_, place) => words.slice(0, place).join('').length);
	expect(gaps(got)).toEqual(expect.arrayContaining(gaps(wanted)));
}

describe.each(Object.entries(renderers))('rendered by %s', (_, render) => {
	test('the Markdown of any page gives back its visible text, and no script link', () => {
		fc.assert(
			fc.property(blocks, (html) => {
				const rendered = render(markdown(html));
				expectSameText(rendered, html);
				expect(rendered).not.toMatch(/(?:href|src)="(?!https?:|mailto:)/);
			}),
			settings,
		);
	});

	test('any selection of blocks gives back the text of just those blocks', () => {
		fc.assert(
			fc.property(blocks, fc.nat(), (html, mask) => {
				const { page, writer } = open(html);
				const chosen = page.blocks.filter(({ index }) => mask & (1 << index % 16));
				const expected = escapeHtml(chosen.map((block) => block.text).join(' '));
				expectSameText(render(writer.write(chosen)), expected);
			}),
			{ ...settings, numRuns: settings.numRuns / 3 },
		);
	});
});
