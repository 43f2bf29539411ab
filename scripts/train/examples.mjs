import { render } from 'dom-serializer';
import { Cue } from '../../dist/src/fit/cues.js';
import { layoutOf } from '../../dist/src/fit/layout.js';
import { findBoilerplate } from '../../dist/src/fit/rules/boilerplate.js';
import { findFacts } from '../../dist/src/fit/rules/facts.js';
import { contentOptions } from '../../dist/src/options/content.js';
import { resolveOptions } from '../../dist/src/options/definition.js';
import { readMetadata } from '../../dist/src/page/metadata/metadata.js';
import { readPage } from '../../dist/src/page/page.js';
import { cached, fingerprint } from './cache.mjs';
import { labelBlocks } from './labels.mjs';
import { readHtml } from './pages.mjs';
import { VARIANTS, variantsOf } from './variants.mjs';

const SOURCES =
	/src\/page\/|fit\/(rules|layout|cues|groups|names|texts|hash)|train\/(examples|labels|pages|variants)/;
const options = resolveOptions(contentOptions);

/** Changes when the pages do, or the code that makes examples of them. */
export function examplesKey(pages) {
	return fingerprint(SOURCES) + JSON.stringify(pages);
}

function exampleOf(parsed, page) {
	// Copies, because a slice of the HTML would keep all of it in memory.
	const texts = structuredClone(parsed.blocks.map((block) => block.text));
	const about = readMetadata(parsed);
	// The recipes come with their site's address alone, which would pass them off as home pages.
	const url = page.set === 'recipes' ? (about.metadata.canonical ?? `${page.url}r/1`) : page.url;
	const layout = structuredClone(layoutOf({ blocks: parsed.blocks, url }, about));
	const { labels, weights } = labelBlocks(texts, page, layout);
	// The true texts leave out prices, plans and the like, and the model must not learn to.
	const facts = findFacts(layout, findBoilerplate(layout, parsed.blocks), parsed.blocks);
	facts.forEach((isFact, at) => {
		if (!isFact || labels[at] > 0.5) return;
		if (layout.cues[at] & Cue.price) labels[at] = 1;
		else weights[at] = 0;
	});
	return { page, texts, layout, labels, weights };
}

function variantOf(variant, example, html) {
	const { page } = example;
	const parsed = readPage(html, page.url, options);
	const main_content = VARIANTS[variant].change(parsed, example);
	// A page takes its tree never to change, so the altered one is read anew.
	const altered = readPage(render(parsed.tree), page.url, options);
	return exampleOf(altered, { ...page, variant, main_content });
}

/** Each page and each of its variants, with its layout, and a label and a weight for each block. */
export function readExamples(pages) {
	return cached('examples', examplesKey(pages), () =>
		pages.flatMap((page) => {
			const html = readHtml(page);
			const example = exampleOf(readPage(html, page.url, options), page);
			const variants = example.weights.some(Boolean) ? variantsOf(page) : [];
			return [example, ...variants.map((variant) => variantOf(variant, example, html))];
		}),
	);
}
