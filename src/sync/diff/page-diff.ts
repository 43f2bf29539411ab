import { jsonWithoutNoise, markNoise } from '../../site/changes/noise/noise';
import { findHunks } from './align';
import { blocksAsMarkdown, splitBlocks, type TextBlock } from './blocks';
import { describeHunks } from './describe-blocks';
import { describeRecords, diffRecords, type RecordsDiff } from './records';

/** What is compared of a page. An item is one, and so is a row that was saved from it. */
export interface PageVersion {
	fit_markdown: string;
	data?: object[];
}

export interface DiffTask {
	before: PageVersion;
	after: PageVersion;
	/** True unless set. */
	ignoreNoise?: boolean;
}

export interface PageDiff {
	/** The blocks that came, as Markdown. An edited block is here as it is, and in `removed` as it was. */
	added: string[];
	removed: string[];
	/** For a chat message: a line for each change, with `~~old~~ **new**` words. */
	markdown: string;
	/** When both versions have records. */
	records?: RecordsDiff;
}

/** Leaves room for a title and an address in Discord's 2,000 characters, the least of the usual chats. */
const MAX_TEXT_LENGTH = 1500;

export function diffPages({ before, after, ignoreNoise = true }: DiffTask): PageDiff {
	const blocksOf = ({ fit_markdown }: PageVersion): TextBlock[] => {
		const lines = fit_markdown.split(/\r\n?|\n/);
		return splitBlocks(lines, ignoreNoise ? markNoise(lines.join('\n')) : lines);
	};
	const hunks = findHunks(blocksOf(before), blocksOf(after));
	const keyOf = ignoreNoise ? jsonWithoutNoise : JSON.stringify;
	const records =
		before.data && after.data && diffRecords(rowsOf(before.data), rowsOf(after.data), keyOf);
	const recordLines = records ? describeRecords(records) : [];
	return {
		added: blocksAsMarkdown(hunks.flatMap(({ added }) => added)),
		removed: blocksAsMarkdown(hunks.flatMap(({ removed }) => removed)),
		// The text says the same as the records, only less clearly.
		markdown: chatText(recordLines.length > 0 ? recordLines : describeHunks(hunks)),
		...(records && { records }),
	};
}

const rowsOf = (data: object[]): Record<string, unknown>[] => data.map((record) => ({ ...record }));

function chatText(changes: (() => string)[]): string {
	const lines: string[] = [];
	let room = MAX_TEXT_LENGTH - 40;
	for (const write of changes) {
		const line = `- ${write()}`;
		if (line.length > room && lines.length > 0) break;
		lines.push(line.length > room ? cut(line, room) : line);
		room -= line.length + 1;
	}
	const left = changes.length - lines.length;
	if (left > 0) lines.push(`- … and ${left} more ${left === 1 ? 'change' : 'changes'}`);
	return lines.join('\n');
}

/** Cuts at a space, and closes a mark that is open there. */
function cut(line: string, length: number): string {
	const head = line.slice(0, length - 4).replace(/[\s*~\\]*\S{0,40}$/u, '');
	const marks = head.match(/(?<!\\)(?:\*\*|~~)/g) ?? [];
	return `${head}…${marks.length % 2 === 1 ? marks.at(-1) : ''}`;
}
