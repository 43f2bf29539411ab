import {
	describeGroups,
	GROUP_FEATURES,
	PATH_FEATURES,
	type GroupFeatures,
} from './group-features';
import { bytes, floats, integers } from '../arrays';
import { Cue } from '../cues';
import { holds } from '../groups';
import { mix } from '../hash';
import type { Layout } from '../layout';
import { nameScores, wordScores, type Lexicon } from './lexicon';
import { Mark, MARK_COUNT, Topic } from '../names';
import { firstOccurrences, nearest, runningSum, sumByClass, trailingMean } from '../sequence';
import { Ending } from '../texts';

/** Writes one block's features into a row, and returns where they end. Training reads the same rows. */
export type RowWriter = (block: number, row: Float32Array) => number;

/** No row is longer. */
export const ROW_LENGTH = 320;

export interface Features {
	write: RowWriter;
	groups: GroupFeatures;
	/** The nearest blocks with text, and the nearest heading above. -1 where there is none. */
	previous: Int32Array;
	next: Int32Array;
	heading: Int32Array;
	/** For each block, how many of its words are in the page's title and description. */
	onTopic: Float32Array;
	/** For each block, the first one with the same text, and the first in the same place of a template. */
	twin: Int32Array;
	peer: Int32Array;
}

/** The marks whose share of the page's prose tells a thread from an article or a shop. */
const PAGE_MARKS = [
	Mark.main,
	Mark.article,
	Mark.comment,
	Mark.post,
	Mark.product,
	Mark.content,
	Mark.card,
	Mark.prose,
];

function copy(
	row: Float32Array,
	at: number,
	table: Float32Array,
	entry: number,
	width: number,
): number {
	for (let from = entry * width, end = from + width; from < end; from++) row[at++] = table[from];
	return at;
}

/** For each block, the share of its words that one of the page's summaries has too. */
function overlapWith({ texts, summary, count }: Layout, which: number): Float32Array {
	const known = bytes(4096);
	for (let at = summary.wordStart[which]; at < summary.wordStart[which + 1]; at++)
		known[summary.words[at] & 4095] = 1;
	const shares = floats(count);
	for (let block = 0; block < count; block++) {
		const start = texts.wordStart[block];
		const end = texts.wordStart[block + 1];
		let shared = 0;
		for (let at = start; at < end; at++) shared += known[texts.words[at] & 4095];
		shares[block] = shared / (end - start + 1);
	}
	return shares;
}

function describePage(layout: Layout, prose: Float32Array, path: Float32Array): number[] {
	const { count, texts, groups } = layout;
	const marked = new Float64Array(PAGE_MARKS.length);
	const columns = PAGE_MARKS.map((mark) => PATH_FEATURES - MARK_COUNT + Math.log2(mark));
	let [size, allProse, prices, code] = [1, 1, 0, 0];
	for (let block = 0; block < count; block++) {
		size += texts.size[block];
		allProse += prose[block];
		prices += Number((layout.cues[block] & Cue.price) > 0 && texts.size[block] < 60);
		code += layout.hasCode[block];
		const start = groups.ofBlock[block] * PATH_FEATURES;
		for (let at = 0; at < columns.length; at++)
			if (path[start + columns[at]] > 0) marked[at] += prose[block];
	}
	const shares = Array.from(marked, (sum) => sum / allProse);
	return [
		allProse,
		allProse / size,
		prices / count,
		code,
		...layout.path,
		Number(layout.isDated),
		layout.declaredType,
		Number(layout.isThread),
		groups.topics.reduce((sum, topics) => sum + Math.min(1, topics & Topic.thread), 0) / count,
		...shares,
	];
}

/** The features of the first stage: each block's text, its neighbours, the groups around it and the page. */
export function describeBlocks(layout: Layout, lexicon: Lexicon): Features {
	const { count, texts, linked, level, title, cues } = layout;
	const { size } = texts;
	const { parent, ofBlock, style, first, last } = layout.groups;
	const prose = floats(count, (block) => Math.max(0, size[block] * (1 - linked[block]) - 25));
	const nameScore = nameScores(layout.groups, lexicon.names);
	const wordScore = wordScores(texts, lexicon.words);
	const twin = firstOccurrences(texts.digest);
	const twins = sumByClass(twin, () => 1);
	const repeated = floats(count, (block) => Number(size[block] > 0 && twins[twin[block]] > 1));
	const inTitle = overlapWith(layout, 0);
	const inDescription = overlapWith(layout, 1);
	const onTopic = floats(count, (block) => inTitle[block] + inDescription[block]);
	const groups = describeGroups(layout, prose, nameScore, wordScore, repeated, onTopic);
	const peer = firstOccurrences(
		integers(count, (block) => {
			const group = ofBlock[block];
			return mix(mix(style[group], style[parent[group]]), groups.path[group * PATH_FEATURES]);
		}),
	);
	const peers = sumByClass(peer, () => 1);
	const peerProse = sumByClass(peer, (block) => prose[block]);
	const peerLinked = sumByClass(peer, (block) => linked[block]);

	const previous = nearest(count, 1, (block) => size[block] > 0);
	const next = nearest(count, -1, (block) => size[block] > 0);
	const heading = nearest(count, 1, (block) => level[block] > 0);
	const proseBefore = runningSum(count, (block) => prose[block]);
	const sentences = floats(
		count,
		(block) => Number(texts.ending[block] >= Ending.colon) * (1 - linked[block]),
	);
	const echoes = floats(count, (block) => Number(twin[block] < block));
	const fading = [sentences, linked, wordScore, echoes].flatMap((values) => [
		trailingMean(size, values, 1, 300),
		trailingMean(size, values, -1, 300),
	]);
	// Reading on from the title, these are the signs that the story has ended.
	const passed = [
		...[Cue.price, Cue.time, Cue.readOn, Cue.comments].map(
			(cue) => (block: number) => Math.min(1, cues[block] & cue),
		),
		(block: number) => Math.min(1, level[block]) * linked[block],
		(block: number) => size[block] * linked[block],
		(block: number) => Number(level[block] === 1),
	].map((value) => runningSum(count, value));
	const label = nearest(count, 1, (block) => (cues[block] & (Cue.readOn | Cue.comments)) > 0);
	const page = describePage(layout, prose, groups.path);
	const allProse = proseBefore[count] + 1;

	const writeNeighbour = (other: number, group: number, row: Float32Array, at: number): number => {
		const absent = other < 0;
		row[at++] = absent ? -1 : size[other];
		row[at++] = absent ? -1 : linked[other];
		row[at++] = absent ? -1 : level[other];
		row[at++] = absent ? -1 : texts.ending[other];
		row[at++] = absent ? 0 : wordScore[other];
		row[at++] = absent ? -1 : Number(parent[ofBlock[other]] === parent[group]);
		return at;
	};
	const write: RowWriter = (block, row) => {
		const group = ofBlock[block];
		const up = parent[group];
		const length = size[block] || 1;
		let at = 0;
		row[at++] = size[block];
		row[at++] = layout.kind[block];
		row[at++] = level[block];
		row[at++] = layout.nesting[block];
		row[at++] = layout.hasCode[block];
		row[at++] = linked[block];
		row[at++] = layout.links[block];
		row[at++] = layout.beforeLinks[block];
		row[at++] = layout.afterLinks[block];
		row[at++] = (size[block] * linked[block]) / (layout.links[block] || 1);
		row[at++] = layout.target[block];
		row[at++] = layout.emphasis[block];
		row[at++] =
			layout.images[block] + (block > 0 && size[block - 1] === 0 ? layout.images[block - 1] : 0);
		row[at++] = texts.ending[block];
		row[at++] = texts.stops[block];
		row[at++] = length / (texts.gaps[block] + 1);
		row[at++] = texts.commas[block] / length;
		row[at++] = texts.digits[block] / length;
		row[at++] = texts.capitals[block] / length;
		row[at++] = texts.separators[block] / length;
		for (let cue = 1; cue <= Cue.list; cue *= 2) row[at++] = cues[block] & cue;
		for (let series = 0; series < passed.length; series++)
			row[at++] = passed[series][block] - passed[series][Math.max(0, title)];
		row[at++] =
			holds(layout.groups, up, label[block]) || holds(layout.groups, parent[up], label[block])
				? block - label[block]
				: 1e4;
		row[at++] = wordScore[block];
		row[at++] = nameScore[group];
		row[at++] = inTitle[block];
		row[at++] = inDescription[block];
		row[at++] = twins[twin[block]];
		row[at++] = block - twin[block];
		row[at++] = twin[block] < block ? Number(peer[twin[block]] === peer[block]) : -1;
		row[at++] = peers[peer[block]];
		row[at++] = peerProse[peer[block]] / allProse;
		row[at++] = peerProse[peer[block]] / peers[peer[block]];
		row[at++] = peerLinked[peer[block]] / peers[peer[block]];
		row[at++] = block / count;
		row[at++] = proseBefore[block] / allProse;
		row[at++] = allProse - proseBefore[block + 1];
		row[at++] = title < 0 ? -1e4 : block - title;
		row[at++] = title < 0 ? -1e6 : proseBefore[block] - proseBefore[title];
		row[at++] = block - first[up];
		row[at++] = last[up] - block;
		for (let series = 0; series < fading.length; series++) row[at++] = fading[series][block];
		at = writeNeighbour(previous[block], group, row, at);
		at = writeNeighbour(next[block], group, row, at);
		at = writeNeighbour(heading[block], group, row, at);
		row[at++] = block - heading[block];
		row[at++] = heading[block] < 0 ? -1 : inTitle[heading[block]];
		at = copy(row, at, groups.path, group, PATH_FEATURES);
		at = copy(row, at, groups.own, up, GROUP_FEATURES);
		at = copy(row, at, groups.own, parent[up], GROUP_FEATURES);
		at = copy(row, at, groups.own, groups.region[group], GROUP_FEATURES);
		at = copy(row, at, groups.own, groups.record[group], GROUP_FEATURES);
		for (let column = 0; column < page.length; column++) row[at++] = page[column];
		return at;
	};
	return { write, groups, previous, next, heading, onTopic, twin, peer };
}
