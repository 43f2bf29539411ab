import type { IExecuteFunctions } from 'n8n-workflow';
import type { Summary } from '../../src/site/summary';
import { showHint } from '../shared/hint';
import { textParameter } from '../shared/source';

const MAX_HINTS = 5;

/** Without the error output. */
export function outputCount(node: IExecuteFunctions): number {
	return node.getNodeOutputs().filter(({ category }) => category !== 'error').length;
}

/** One input item's values for the tables of `options/site`. */
export function crawlSettings(node: IExecuteFunctions, index: number): object {
	return {
		...node.getNodeParameter('options', index, {}),
		maxPages: node.getNodeParameter('maxPages', index),
		resume: node.getNodeParameter('resume', index, ''),
	};
}

/**
 * Gives a test for an item that asks for the same crawl as an earlier one, as all do when Start URL
 * is fixed. `target` is where its pages go.
 */
export function repeatTest(node: IExecuteFunctions): (index: number, target?: string) => boolean {
	const asked = new Set<string>();
	return (index, target) => {
		const crawl = [textParameter(node, 'url', index), crawlSettings(node, index), target];
		return asked.size === asked.add(JSON.stringify(crawl)).size;
	};
}

export function showHints(node: IExecuteFunctions, summaries: Summary[]): void {
	showSomeHints(node, new Set(summaries.flatMap(hintsFor)));
}

export function showSomeHints(node: IExecuteFunctions, hints: ReadonlySet<string>): void {
	for (const hint of [...hints].slice(0, MAX_HINTS)) showHint(node, hint);
}

/** What a user should be told about a crawl without opening its Summary. No banner says anything else. */
function hintsFor({ message, warnings, resume, changes, success, failed }: Summary): string[] {
	// With change tracking, a page that is gone is ordinary news.
	const hasFailures = !success || (changes ? changes.unknown : failed) > 0;
	return resume !== null || hasFailures ? [...warnings, message] : warnings;
}
