import type { Features, RowWriter } from './features';
import { floats, integers } from '../arrays';
import { mix } from '../hash';
import { holds, sumByGroup } from '../groups';
import type { Layout } from '../layout';
import { Mark } from '../names';
import { firstOccurrences, nearest, runningSum, sumByClass, trailingMean } from '../sequence';

const CLOSING = Mark.share | Mark.related | Mark.comment | Mark.byline | Mark.footerTag | Mark.form;

/** The group that would be the best answer if exactly one had to be kept whole. */
function coreGroup(size: Float32Array, content: Float32Array): number {
	const merit = (group: number): number => content[group] / (size[group] + content[0] + 1);
	let core = 0;
	for (let group = 1; group < size.length; group++) if (merit(group) > merit(core)) core = group;
	return core;
}

/** For each block, how far its words are those of the likely content elsewhere on the page. */
function topicality({ texts, count }: Layout, scores: Float32Array): Float32Array {
	const { words, wordStart } = texts;
	const same = firstOccurrences(words.subarray(0, wordStart[count]));
	const uses = floats(same.length);
	const inContent = floats(same.length);
	for (let block = 0; block < count; block++) {
		for (let at = wordStart[block]; at < wordStart[block + 1]; at++) {
			uses[same[at]]++;
			inContent[same[at]] += scores[block];
		}
	}
	return floats(count, (block) => {
		const score = scores[block];
		let sum = 0;
		for (let at = wordStart[block]; at < wordStart[block + 1]; at++) {
			sum += (inContent[same[at]] - score) / uses[same[at]];
		}
		return sum / (wordStart[block + 1] - wordStart[block] || 1);
	});
}

/** The features of the second stage: the first one's, and what it made of the rest of the page. */
export function describeContext(
	layout: Layout,
	features: Features,
	scores: Float32Array,
): RowWriter {
	const { count, groups, groupSize, level, title } = layout;
	const { size } = layout.texts;
	const { parent, ofBlock, kin } = groups;
	const { previous, next, heading, peer, twin } = features;
	const mass = floats(count, (block) => scores[block] * size[block]);
	const content = sumByGroup(groups, (block) => mass[block]);
	const total = content[0] + 1;
	const core = coreGroup(groupSize, content);
	const topic = topicality(layout, scores);
	const groupTopic = sumByGroup(groups, (block) => topic[block] * size[block]);
	const massBefore = runningSum(count, (block) => mass[block]);
	const sizeBefore = runningSum(count, (block) => size[block]);
	const peerMass = sumByClass(peer, (block) => mass[block]);
	const peerSize = sumByClass(peer, (block) => size[block]);
	const isSure = (block: number): boolean => scores[block] > 0.7 && size[block] > 60;
	const sureBefore = nearest(count, 1, isSure);
	const sureAfter = nearest(count, -1, isSure);
	const nextHeading = nearest(count, -1, (block) => level[block] > 0);
	const fading = [100, 1000].flatMap((reach) => [
		trailingMean(size, scores, 1, reach),
		trailingMean(size, scores, -1, reach),
	]);
	// How many groups lie between each group and the core's line of ancestors, or the core itself.
	const offCore = integers(groups.count);
	const inCore = integers(groups.count).fill(core === 0 ? 1 : 0, 0, 1);
	const branch = integers(groups.count);
	for (let group = 1; group < groups.count; group++) {
		const up = parent[group];
		const onLine =
			holds(groups, group, groups.first[core]) && holds(groups, group, groups.last[core]);
		offCore[group] = onLine ? 0 : offCore[up] + 1;
		inCore[group] = Number(group === core) || inCore[up];
		branch[group] = offCore[group] > 1 ? branch[up] : group;
	}
	const contentMean = (value: (block: number) => number): number =>
		runningSum(count, (block) => mass[block] * value(block))[count] / total;
	const page = [
		total,
		total / (groupSize[0] + 1),
		content[core] / total,
		content[core] / (groupSize[core] + 1),
		contentMean((block) => scores[block]),
		contentMean((block) => Math.min(size[block], 600)),
		contentMean((block) => layout.linked[block]),
	];
	// Reading outwards from the middle of the content, these are the signs that it has ended.
	const middle = Math.max(0, massBefore.findIndex((sum) => sum >= total / 2) - 1);
	const breaks = [
		(block: number) => size[block] * (1 - scores[block]) * Number(scores[block] < 0.3),
		(block: number) => Number(level[block] > 0 && scores[block] < 0.3),
		(block: number) =>
			Number((groups.marks[ofBlock[block]] | groups.marks[parent[ofBlock[block]]]) & CLOSING && 1),
	].map((value) => runningSum(count, value));
	// A short story is outweighed by what follows it, so its first paragraph is a second landmark.
	const lead = sureAfter[Math.max(0, title)] < 0 ? middle : sureAfter[Math.max(0, title)];
	const [withMiddle, withLead] = [middle, lead].map((block) => {
		const shared = integers(groups.count);
		for (let group = 1; group < groups.count; group++)
			shared[group] = holds(groups, group, block) ? group : shared[parent[group]];
		return shared;
	});
	const leadGroup = parent[ofBlock[lead]];
	// A thread's replies stand in boxes like that of its first post, at any depth.
	const slot = firstOccurrences(
		integers(groups.count, (group) => mix(groups.style[group], groups.style[parent[group]])),
	);
	const slotContent = sumByClass(slot, (group) => content[group]);
	const slotSize = sumByClass(slot, (group) => groupSize[group]);
	const slotCount = sumByClass(slot, () => 1);
	const { record } = features.groups;
	const kinContent = sumByClass(kin, (group) => content[group]);
	const kinSize = sumByClass(kin, (group) => groupSize[group]);
	const pageTopic = contentMean((block) => topic[block]);

	const scoreOf = (block: number): number => (block < 0 ? -1 : scores[block]);
	const writeGroup = (group: number, block: number, row: Float32Array, at: number): number => {
		row[at++] = (content[group] - mass[block]) / (groupSize[group] - size[block] + 1);
		row[at++] = content[group] / total;
		row[at++] =
			slotCount[slot[group]] > 1
				? (slotContent[slot[group]] - content[group]) /
					(slotSize[slot[group]] - groupSize[group] + 1)
				: -1;
		row[at++] = groupTopic[group] / (groupSize[group] + 1) - pageTopic;
		return at;
	};
	return (block, row) => {
		let at = features.write(block, row);
		const group = ofBlock[block];
		const before = previous[block];
		const after = next[block];
		const sectionStart = level[block] > 0 ? block : Math.max(0, heading[block]);
		const sectionEnd = nextHeading[block] < 0 ? count : nextHeading[block];
		row[at++] = scores[block];
		row[at++] = scoreOf(before);
		row[at++] = scoreOf(after);
		row[at++] = scoreOf(before < 0 ? -1 : previous[before]);
		row[at++] = scoreOf(after < 0 ? -1 : next[after]);
		row[at++] = scoreOf(heading[block]);
		row[at++] = scoreOf(nextHeading[block]);
		row[at++] = twin[block] === block ? -1 : scores[twin[block]];
		for (let series = 0; series < fading.length; series++) row[at++] = fading[series][block];
		row[at++] =
			(massBefore[sectionEnd] - massBefore[sectionStart]) /
			(sizeBefore[sectionEnd] - sizeBefore[sectionStart] + 1);
		row[at++] = massBefore[block] / total;
		row[at++] = (total - massBefore[block + 1]) / total;
		row[at++] = title < 0 ? -1e6 : massBefore[block] - massBefore[title];
		row[at++] =
			title < 0
				? -1e6
				: sizeBefore[block] - sizeBefore[title] - massBefore[block] + massBefore[title];
		row[at++] = sureBefore[block] < 0 ? 1e4 : block - sureBefore[block];
		row[at++] = sureAfter[block] < 0 ? 1e4 : sureAfter[block] - block;
		row[at++] = peerMass[peer[block]] / (peerSize[peer[block]] + 1);
		row[at++] = peerMass[peer[block]] / total;
		row[at++] = size[block] / total;
		row[at++] = topic[block] - pageTopic;
		row[at++] = inCore[group] ? 0 : block < groups.first[core] ? -1 : 1;
		row[at++] = offCore[group];
		for (let series = 0; series < breaks.length; series++)
			row[at++] = breaks[series][block] - breaks[series][middle];
		row[at++] = content[withMiddle[group]] / (groupSize[withMiddle[group]] + 1);
		row[at++] = content[withMiddle[group]] / total;
		for (let series = 0; series < breaks.length; series++)
			row[at++] = breaks[series][block] - breaks[series][lead];
		row[at++] = content[withLead[group]] / (groupSize[withLead[group]] + 1);
		row[at++] = content[leadGroup] / (content[withLead[group]] + 1);
		row[at++] = Number(peer[block] === peer[lead]);
		row[at++] =
			slot[group] === slot[ofBlock[lead]] || slot[parent[group]] === slot[leadGroup]
				? slotCount[slot[leadGroup]]
				: 0;
		row[at++] = features.onTopic[lead] - features.onTopic[block];
		row[at++] = kinContent[kin[record[group]]] / (kinSize[kin[record[group]]] + 1);
		row[at++] = kinContent[kin[record[group]]] / total;
		at = writeGroup(parent[group], block, row, at);
		at = writeGroup(parent[parent[group]], block, row, at);
		at = writeGroup(parent[parent[parent[group]]], block, row, at);
		at = writeGroup(branch[group], block, row, at);
		at = writeGroup(features.groups.region[group], block, row, at);
		for (let column = 0; column < page.length; column++) row[at++] = page[column];
		return at;
	};
}
