import { example } from '../support/examples';

/** Saves the sync example with another store node, and gives the function that runs it. */
export async function saveSync(
	host,
	site,
	embeddings,
	{ type, parameters = {}, credential = null },
	crawl = {},
) {
	const draft = example('documentation-sync', site);
	Object.assign(draft.node('Store'), {
		type: `@n8n/n8n-nodes-langchain.vectorStore${type}`,
		parameters,
		credentials: credential ? await host.credential(...credential) : {},
	});
	draft.node('Embeddings').credentials = await host.credential('openAiApi', {
		apiKey: 'k',
		url: embeddings.url,
	});
	Object.assign(draft.node('Crawl Site').parameters.options, { delayMs: 0, maxRetries: 0 });
	Object.assign(draft.node('Crawl Site').parameters, crawl);
	const workflow = await host.save(draft);
	const night = async (failure = undefined) => {
		embeddings.texts.length = 0;
		const run = await host.run(workflow);
		expect(run.error?.message).toEqual(failure);
		return { ...run, summary: run.json('Crawl Site')[0], changes: run.json('Crawl Site', 1) };
	};
	return Object.assign(night, { workflow });
}
