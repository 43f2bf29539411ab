import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { FileNames } from '../../src/scrape/file-names';
import { showHint } from '../shared/hint';
import {
	byOutcome,
	outcomeOutputCount,
	pageOutputs,
	textFor,
	unusedWithOutput,
	type PageOutput,
} from '../shared/outputs';
import { runItems } from '../shared/run';
import { sourceReaders } from '../shared/source-readers';
import { isTool } from '../shared/tool';

export async function execute(node: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const output = node.getNodeParameter('output', 0, 'page') as PageOutput;
	const names = new FileNames();
	const hints = new Set<string>();
	const outputs = await runItems(node, outcomeOutputCount(node), (index, options) => {
		if (isTool(node)) {
			const { planPageCall } =
				require('../shared/tool-page.js') as typeof import('../shared/tool-page.js');
			return planPageCall(node, index, options);
		}
		const readers = sourceReaders(node, index);
		const unused = unusedWithOutput(output, options);
		for (const warning of unused) hints.add(warning);
		return async (crawler) => {
			const job = { options, text: textFor(output) };
			const results = await Promise.all(readers.map((read) => read(crawler, job)));
			for (const { item } of results) item.warnings.push(...unused);
			const items = results.map(async (result) =>
				byOutcome(result, await pageOutputs(node, result, output, names)),
			);
			return (await Promise.all(items)).flat();
		};
	});
	for (const hint of hints) showHint(node, hint);
	return outputs;
}
