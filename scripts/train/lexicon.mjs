import { getDomain } from 'tldts';
import { sumByGroup } from '../../dist/src/fit/groups.js';
import { HASH_BITS } from '../../dist/src/fit/hash.js';
import {
	nameCounts,
	nameScores,
	WEIGHT_STEP,
	wordScores,
	wordShare,
} from '../../dist/src/fit/model/lexicon.js';

const EPOCHS = 3;
const RATE = 0.2;
/** A word must occur on this many domains, so that no weight is a rule for one site. */
const LEAST_DOMAINS = { names: 6, words: 6 };

const sigmoid = (logit) => 1 / (1 + Math.exp(-logit));

function commonWords(examples, wordsOf, least) {
	const domains = new Uint16Array(2 ** HASH_BITS);
	const lastSeenOn = new Int32Array(2 ** HASH_BITS);
	const byDomain = examples.map((example) => [getDomain(example.page.url ?? '') ?? '', example]);
	byDomain.sort(([one], [other]) => (one < other ? -1 : Number(one > other)));
	let number = 0;
	byDomain.forEach(([domain, example], at) => {
		if (domain !== byDomain[at - 1]?.[0]) number++;
		for (const word of wordsOf(example.layout)) {
			if (lastSeenOn[word] !== number) domains[word]++;
			lastSeenOn[word] = number;
		}
	});
	return (word) => domains[word] >= least;
}

/** Logistic regression by AdaGrad. `learnPage` reports each word's gradient on one page. */
function regress(examples, isCommon, learnPage) {
	const weights = new Float32Array(2 ** HASH_BITS);
	const squares = new Float32Array(2 ** HASH_BITS).fill(2e-3);
	const descend = (word, gradient) => {
		if (!isCommon(word)) return;
		squares[word] += gradient * gradient;
		weights[word] -= ((RATE / WEIGHT_STEP) * gradient) / Math.sqrt(squares[word]);
	};
	// The sets are sorted by kind of page, and a stride that is a large prime mixes them.
	for (let step = 0; step < EPOCHS * examples.length; step++) {
		learnPage(examples[(step * 104_729) % examples.length], weights, descend);
	}
	const pairs = [];
	for (let word = 0, last = 0; word < weights.length; word++) {
		if (Math.abs(weights[word]) < 3) continue;
		pairs.push(word - last, Math.max(-127, Math.min(127, Math.round(weights[word]))));
		last = word;
	}
	return pairs;
}

/** What a block's length alone says, so that the weights learn only what words add to it. */
function lengthLogit(layout, block) {
	return 0.9 * Math.log((layout.texts.size[block] + 10) / 110);
}

function learnNames({ layout, labels, weights: importance }, weights, descend) {
	const { groups } = layout;
	const logits = nameScores(groups, weights);
	for (let group = 1; group < groups.count; group++) logits[group] += logits[groups.parent[group]];
	const errors = sumByGroup(
		groups,
		(block) =>
			importance[block] *
			(sigmoid(logits[groups.ofBlock[block]] + lengthLogit(layout, block)) - labels[block]),
	);
	const counts = nameCounts(groups);
	groups.nameOwners.forEach((group, at) => {
		if (group > 0)
			descend(groups.nameWords[at], (errors[group] * wordShare(counts[group])) / WEIGHT_STEP);
	});
}

function learnWords({ layout, labels, weights: importance }, weights, descend) {
	const { words, wordStart } = layout.texts;
	wordScores(layout.texts, weights).forEach((logit, block) => {
		if (importance[block] === 0) return;
		const [start, end] = [wordStart[block], wordStart[block + 1]];
		const error =
			Math.sqrt(importance[block]) * (sigmoid(logit + lengthLogit(layout, block)) - labels[block]);
		for (let at = start; at < end; at++)
			descend(words[at], (error * wordShare(end - start)) / WEIGHT_STEP);
	});
}

/** The weights of name words and of text words, in the stored form. */
export function trainLexicon(examples) {
	const names = commonWords(examples, ({ groups }) => groups.nameWords, LEAST_DOMAINS.names);
	const words = commonWords(
		examples,
		({ texts }) => texts.words.subarray(0, texts.wordStart.at(-1)),
		LEAST_DOMAINS.words,
	);
	return {
		names: regress(examples, names, learnNames),
		words: regress(examples, words, learnWords),
	};
}
