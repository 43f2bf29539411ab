import { showsPrice, squeeze, tokensOf } from './pages.mjs';

/** A phrase that the truth repeats more often than this is looked for at its first places only. */
const MOST_PLACES = 40;

function placesOfGrams(words, length) {
	const places = new Map();
	for (let at = 0; at + length <= words.length; at++) {
		const gram = words.slice(at, at + length).join(' ');
		if (!places.has(gram)) places.set(gram, []);
		if (places.get(gram).length < MOST_PLACES) places.get(gram).push(at);
	}
	return places;
}

/** Every longest run of four words or more that the page and the truth share. */
function sharedRuns(page, truth) {
	const places = placesOfGrams(truth, 4);
	const runs = [];
	for (let at = 0; at + 4 <= page.length; at++) {
		for (const from of places.get(page.slice(at, at + 4).join(' ')) ?? []) {
			if (at > 0 && from > 0 && page[at - 1] === truth[from - 1]) continue;
			let length = 4;
			while (at + length < page.length && page[at + length] === truth[from + length]) length++;
			runs.push({ at, from, length });
		}
	}
	return runs.sort((one, other) => other.length - one.length);
}

/**
 * The share of each block's words that are in the page's true content. Longer runs are matched
 * first and each true word only once, so a table of contents does not pass for the headings.
 */
function matchedShares(blocks, truth) {
	const page = blocks.flat();
	const matched = new Uint8Array(page.length);
	const used = new Uint8Array(truth.length);
	for (const { at, from, length } of sharedRuns(page, truth)) {
		for (let step = 0; step < length; step++) {
			if (!matched[at + step] && !used[from + step]) matched[at + step] = used[from + step] = 1;
		}
	}
	let end = 0;
	const shares = blocks.map(({ length }) => {
		const found = matched.subarray(end, (end += length)).reduce((sum, one) => sum + one, 0);
		return found / (length || 1);
	});

	// The truth reorders and rewords names, prices and table rows. Blocks near content claim those words.
	const left = new Map();
	truth.forEach((word, at) => used[at] || left.set(word, (left.get(word) ?? 0) + 1));
	const distance = shares.map((share) => (share > 0.5 ? 0 : 1e6));
	for (let at = 1; at < shares.length; at++)
		distance[at] = Math.min(distance[at], distance[at - 1] + 1);
	for (let at = shares.length - 2; at >= 0; at--)
		distance[at] = Math.min(distance[at], distance[at + 1] + 1);
	const nearestFirst = [...blocks.keys()].sort((one, other) => distance[one] - distance[other]);
	for (const block of nearestFirst.filter((at) => shares[at] < 0.5 && distance[at] <= 8)) {
		const claimed = blocks[block].filter(
			(word) => left.get(word) > 0 && left.set(word, left.get(word) - 1),
		);
		const share = claimed.length / (blocks[block].length || 1);
		if (share >= 0.8) shares[block] = share;
		else for (const word of claimed) left.set(word, left.get(word) + 1);
	}
	return shares;
}

/** A block's weight is about what a mistake on it costs the page's F1. */
function labelByText(texts, content) {
	const blocks = texts.map(tokensOf);
	const truth = tokensOf(content);
	const labels = matchedShares(blocks, truth);
	const found = labels.reduce((sum, share, at) => sum + share * blocks[at].length, 0);
	// Where the HTML lacks most of the truth, the labels say nothing about what is there.
	const usable = found > 0.4 * truth.length && found > 0;
	const scale = truth.length + 80 + 0.05 * blocks.flat().length;
	const weights = blocks.map(({ length }) =>
		usable && length > 0 ? Math.min(0.12, (length + 2) / scale) : 0,
	);
	return { labels, weights };
}

/** A page's six or so snippets together weigh about as much as a page that is known in full. */
const SNIPPET_WEIGHT = 0.18;

function labelBySnippets(texts, page) {
	const labels = texts.map(() => 0);
	const weights = texts.map(() => 0);
	for (const [label, snippets] of [page.without, page.with].entries()) {
		for (const snippet of snippets.map(squeeze)) {
			const holders = [...texts.keys()].filter((at) => texts[at].includes(snippet));
			// Of several blocks with a wanted snippet, any one may be meant.
			if (label === 1 && holders.length > 1) continue;
			for (const at of holders)
				[labels[at], weights[at]] = [label, SNIPPET_WEIGHT / holders.length];
		}
	}
	return { labels, weights };
}

/** What a fact weighs, however short it is. */
const FACT_WEIGHT = 0.05;

/** A recipe's truth is its ingredients and steps, which says nothing about its other blocks. */
function labelRecipe(texts, { ingredients = [], steps = [] }) {
	const { labels, weights } = labelByText(texts, [...ingredients, ...steps].join(' '));
	return { labels, weights: weights.map((weight, at) => (labels[at] > 0.7 ? weight / 2 : 0)) };
}

/** Of the blocks with a product's price, the one nearest to the title is meant. */
function labelPrice(texts, page, title) {
	const [price] = [...texts.keys()]
		.filter(
			(at) => texts[at].length < 100 && Math.abs(at - title) < 50 && showsPrice(texts[at], page),
		)
		.sort((one, other) => Math.abs(one - title) - Math.abs(other - title));
	const labels = texts.map((_, at) => Number(at === price));
	return { labels, weights: labels.map((label) => label * 3 * FACT_WEIGHT) };
}

/** For each block's text, a label from 0 to 1 and a weight, which is 0 where nothing is known. */
export function labelBlocks(texts, page, { title }) {
	if (page.set === 'multilingual') return labelBySnippets(texts, page);
	if (page.set === 'recipes') return labelRecipe(texts, page);
	if (page.set === 'products') return labelPrice(texts, page, title);
	return labelByText(texts, page.main_content ?? '');
}
