import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { FileNames } from '../../src/crawl/file-names';
import { resolveOptions } from '../../src/options/definition';
import { crawlParameters } from '../../src/options/site';
import { crawlSite } from '../../src/site/crawl';
import { pageOutputs, textFor, type Emitted, type PageOutput } from '../shared/outputs';
import { runItems } from '../shared/run';
import { textParameter } from '../shared/source';

export async function execute(node: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const output = node.getNodeParameter('output', 0) as PageOutput;
	const names = new FileNames();
	return await runItems(node, (index, options) => {
		const url = textParameter(node, 'url', index);
		const { maxPages } = resolveOptions(crawlParameters, {
			maxPages: node.getNodeParameter('maxPages', index),
		});
		return async (crawler) => {
			const items: Emitted[] = [];
			const job = { options, text: textFor(output) };
			for await (const reading of crawlSite(crawler, url, job, maxPages)) {
				items.push(...(await pageOutputs(node, reading, output, names)));
			}
			return items;
		};
	});
}
