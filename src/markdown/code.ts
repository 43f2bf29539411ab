import type { Code } from '../page/blocks/block';

export function codeBlock({ source, language }: Code): string {
	let longest = 2;
	for (const [ticks] of source.matchAll(/`{3,}/g)) longest = Math.max(longest, ticks.length);
	const fence = '`'.repeat(longest + 1);
	return `${fence}${language}\n${source}\n${fence}`;
}
