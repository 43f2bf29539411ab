import { floats, integers } from '../arrays';
import { Cue } from '../cues';
import { holds, sumByGroup } from '../groups';
import type { Layout } from '../layout';
import { MARK_COUNT } from '../names';
import { sumByClass } from '../sequence';

export const GROUP_FEATURES = 18;
export const PATH_FEATURES = 9 + MARK_COUNT;

/** What is known of each group, computed once for all the blocks in it. */
export interface GroupFeatures {
	/** `GROUP_FEATURES` numbers a group, on what it holds. */
	own: Float32Array;
	/** `PATH_FEATURES` numbers a group, on where it stands. */
	path: Float32Array;
	/** The outermost group around each that holds under half of the page's prose. */
	region: Int32Array;
	/** The nearest group around each that is one of several alike, such as a card or a post; else 0. */
	record: Int32Array;
}

export function describeGroups(
	layout: Layout,
	prose: Float32Array,
	nameScore: Float32Array,
	wordScore: Float32Array,
	repeated: Float32Array,
	onTopic: Float32Array,
): GroupFeatures {
	const { groups, texts, title, groupSize: size, groupLinked: linked } = layout;
	const { count, parent, first, last, marks, kin } = groups;
	const blocks = sumByGroup(groups, (block) => Math.min(1, texts.size[block]));
	const proses = sumByGroup(groups, (block) => prose[block]);
	const images = sumByGroup(groups, (block) => layout.images[block]);
	const headings = sumByGroup(groups, (block) => Math.min(1, layout.level[block]));
	const linkedHeadings = sumByGroup(
		groups,
		(block) => Math.min(1, layout.level[block]) * layout.linked[block],
	);
	const words = sumByGroup(groups, (block) => wordScore[block]);
	const repeats = sumByGroup(groups, (block) => repeated[block]);
	const prices = sumByGroup(groups, (block) => layout.cues[block] & Cue.price);
	const times = sumByGroup(groups, (block) => Math.min(1, layout.cues[block] & Cue.time));
	const topic = sumByGroup(groups, (block) => onTopic[block] * texts.size[block]);
	const directProse = floats(count);
	for (let block = 0; block < layout.count; block++)
		directProse[parent[groups.ofBlock[block]]] += prose[block];
	const alike = sumByClass(kin, () => 1);

	const own = floats(count * GROUP_FEATURES);
	const path = floats(count * PATH_FEATURES);
	const region = integers(count);
	const record = integers(count);
	for (let group = 0; group < count; group++) {
		const up = parent[group];
		const share = proses[group] / (proses[0] + 1);
		const members = blocks[group] || 1;
		let at = group * GROUP_FEATURES;
		own[at++] = size[group];
		own[at++] = share;
		own[at++] = blocks[group];
		own[at++] = size[group] / members;
		own[at++] = linked[group] / (size[group] + 1);
		own[at++] = images[group] / members;
		own[at++] = headings[group] / members;
		own[at++] = linkedHeadings[group];
		own[at++] = words[group] / members;
		own[at++] = repeats[group] / members;
		own[at++] = directProse[group] / (proses[0] + 1);
		own[at++] = alike[kin[group]];
		own[at++] = nameScore[group];
		own[at++] = wordScore[first[group]];
		own[at++] = title < 0 ? -2 : Number(title < first[group]) - Number(title > last[group]);
		own[at++] = prices[group];
		own[at++] = times[group];
		own[at++] = topic[group] / (size[group] + 1);
		if (group === 0) continue;

		region[group] = region[up] || (share < 0.5 ? group : 0);
		const isRecord = alike[kin[group]] > 2 && blocks[group] > 1;
		record[group] = isRecord ? group : record[up];
		at = group * PATH_FEATURES;
		path.copyWithin(at, up * PATH_FEATURES, (up + 1) * PATH_FEATURES);
		path[at++]++;
		path[at++] += nameScore[group];
		path[at] = Math.min(path[at++], nameScore[group]);
		path[at] = Math.max(path[at++], nameScore[group]);
		// Names count for less on a wrapper of the title or of most of the page.
		const apart = !holds(groups, group, title);
		path[at++] += apart ? nameScore[group] : 0;
		path[at] = Math.min(path[at++], share < 0.5 ? nameScore[group] : 0);
		path[at++] += Number(apart);
		path[at] = apart ? path[at] : share;
		at++;
		path[at] = Math.max(path[at++], own[group * GROUP_FEATURES + 10]);
		for (let bits = marks[group]; bits !== 0; bits &= bits - 1) {
			path[at + 31 - Math.clz32(bits & -bits)] = 0.01 + share;
		}
	}
	return { own, path, region, record };
}
