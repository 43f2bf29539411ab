import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { FileNames } from '../../src/scrape/file-names';
import { byOutcome, pageOutputs, textFor, type PageOutput } from '../shared/outputs';
import { runItems } from '../shared/run';
import { sourceReader } from '../shared/source';
import { isTool, pageAnswer, readToolCall, toolJob } from '../shared/tool';

export async function execute(node: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const output = node.getNodeParameter('output', 0, 'page') as PageOutput;
	const names = new FileNames();
	return await runItems(node, (index, options) => {
		const read = sourceReader(node, index);
		if (isTool(node)) {
			const call = readToolCall(node, index);
			const job = toolJob(node, index, options, call);
			return async (crawler) => [{ json: pageAnswer(await read(crawler, job), call) }];
		}
		return async (crawler) => {
			const result = await read(crawler, { options, text: textFor(output) });
			return byOutcome(result, await pageOutputs(node, result, output, names));
		};
	});
}
