import { layoutOf } from '../../dist/src/fit/layout.js';
import { contentOptions } from '../../dist/src/options/content.js';
import { resolveOptions } from '../../dist/src/options/definition.js';
import { readMetadata } from '../../dist/src/page/metadata/metadata.js';
import { readPage } from '../../dist/src/page/page.js';
import { cached, fingerprint } from './cache.mjs';
import { labelBlocks } from './labels.mjs';
import { readHtml } from './pages.mjs';

const SOURCES = /src\/page\/|fit\/(layout|groups|names|texts|hash)|train\/(examples|labels|pages)/;

/** Changes when the pages do, or the code that makes examples of them. */
export function examplesKey(pages) {
	return fingerprint(SOURCES) + JSON.stringify(pages);
}

/** Each page with its layout, and with a label and a weight for each block. */
export function readExamples(pages) {
	const options = resolveOptions(contentOptions);
	return cached('examples', examplesKey(pages), () =>
		pages.map((page) => {
			const parsed = readPage(readHtml(page), page.url, options);
			// A copy, because a slice of the HTML would keep all of it in memory.
			const texts = structuredClone(parsed.blocks.map((block) => block.text));
			return {
				page,
				texts,
				layout: layoutOf(parsed, readMetadata(parsed)),
				...labelBlocks(texts, page),
			};
		}),
	);
}
