import { NodeConnectionTypes, type IExecuteFunctions } from 'n8n-workflow';
import pLimit from 'p-limit';
import { SettingError } from '../../src/errors';
import type { Chat, Message } from '../../src/extract/model/conversation';
import type { ModelMethod } from '../../src/extract/model/method';
import { modelReader } from '../../src/extract/model/read-records';
import { checkRecordShape, type RecordShape } from '../../src/extract/model/record-shape';
import { selectorWriter } from '../../src/extract/model/selector-writer';
import { typedHost } from '../../src/net/url';
import { resolveOptions } from '../../src/options/definition';
import { methodOptions, modelOptions } from '../../src/options/extract';
import { fetchOptions } from '../../src/options/fetch';
import { textParameter } from '../shared/source';
import { isTool } from '../shared/tool';

/** The part of a LangChain model that n8n's model nodes all supply. */
interface LanguageModel {
	invoke(
		messages: Message[],
		config: { signal?: AbortSignal },
	): Promise<string | { content: string | Array<{ type: string; text?: string }> }>;
}

/** Checks one input item's settings for the model, and gives its method. */
type ModelPlanner = (index: number, settings: object) => Promise<ModelMethod>;

/** One for each execution, whose items share the model and the schemas that it has written. */
export function modelPlanner(node: IExecuteFunctions): ModelPlanner {
	const writers = new Map<string, ModelMethod>();
	const shapes = new Map<string, RecordShape>();
	let connection: Promise<Chat> | undefined;

	return async (index, settings) => {
		const { modelTask, instruction } = resolveOptions(methodOptions, settings);
		const options = resolveOptions(modelOptions, settings);
		const chat = await (connection ??= connectModel(node));
		if (modelTask === 'read') {
			const given = node.getNodeParameter('jsonSchema', index, '');
			const key = JSON.stringify(given);
			if (!shapes.has(key)) shapes.set(key, checkRecordShape(given));
			return modelReader(chat, shapes.get(key)!, instruction, options);
		}
		if (!instruction) {
			throw new SettingError(methodOptions.instruction.label, 'describe the records that you want');
		}
		// Another site has another layout.
		const host = typedHost(textParameter(node, 'url', index)).replace(/^www\./, '');
		const key = `${host} ${instruction}`;
		if (!writers.has(key))
			writers.set(key, selectorWriter(chat, instruction, options.modelInputTokens));
		return writers.get(key)!;
	};
}

async function connectModel(node: IExecuteFunctions): Promise<Chat> {
	if (isTool(node)) {
		throw new SettingError(
			'Method',
			'an agent’s tool cannot have a Chat Model of its own. Choose another method, or give the agent the Crawl4AI Markdown tool.',
		);
	}
	const type = NodeConnectionTypes.AiLanguageModel;
	const model = (await node.getInputConnectionData(type, 0)) as LanguageModel;
	const { concurrency } = resolveOptions(fetchOptions, node.getNodeParameter('options', 0, {}));
	const limit = pLimit(concurrency);
	// Once the model has failed, the pages in line are not charged for as well.
	const failure = new AbortController();
	const signal = AbortSignal.any([
		failure.signal,
		node.getExecutionCancelSignal() ?? failure.signal,
	]);

	return (messages) =>
		limit(async () => {
			signal.throwIfAborted();
			const answer = await model.invoke(messages, { signal }).catch((cause: Error) => {
				const error = new Error(`The chat model failed: ${cause.message}`, { cause });
				if (!node.continueOnFail()) failure.abort(error);
				return Promise.reject(error);
			});
			const content = typeof answer === 'string' ? answer : answer.content;
			if (typeof content === 'string') return content;
			return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
		});
}
