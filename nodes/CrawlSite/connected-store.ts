import { NodeConnectionTypes, type IExecuteFunctions } from 'n8n-workflow';
import { SettingError } from '../../src/errors';
import { adapterFor } from '../../src/sync/store/adapters';
import type { ChunkStore, Embedder } from '../../src/sync/store/chunk-store';

const UNSUPPORTED =
	'only the Postgres PGVector, Supabase, Qdrant and Pinecone nodes can be kept in sync. Nothing was written. For another store, set Output to Chunks and turn on Track Changes.';

/** What is used of LangChain's embeddings. */
interface Embeddings {
	model?: unknown;
	modelName?: unknown;
	dimensions?: unknown;
	embedDocuments(texts: string[]): Promise<number[][]>;
}

interface LangChainStore {
	embeddings: Embeddings;
	_vectorstoreType?(): string;
}

/** The store that is connected to the node, with its parameters as they are for one input item. */
export async function connectedStore(
	node: IExecuteFunctions,
	index: number,
): Promise<{ store: ChunkStore; embedder: Embedder }> {
	const given = (await node.getInputConnectionData(NodeConnectionTypes.AiVectorStore, index)) as
		| LangChainStore
		// With Rerank Results on.
		| { vectorStore: LangChainStore };
	const source = 'vectorStore' in given ? given.vectorStore : given;
	const store = await adapterFor(source);
	if (!store) throw new SettingError('Vector Store', UNSUPPORTED);
	return { store, embedder: embedderOf(source.embeddings) };
}

/**
 * n8n wraps embeddings in a proxy that keeps every text and vector in the execution's data, which
 * takes gigabytes for a large site. Only the first batch passes it, so that the node shows on the
 * canvas with a sample or with its error. The others go to a plain copy of the object.
 */
function embedderOf(logged: Embeddings): Embedder {
	const plain = Object.create(
		Object.getPrototypeOf(logged),
		Object.getOwnPropertyDescriptors(logged),
	) as Embeddings;
	let calls = 0;
	return {
		model: [logged.model ?? logged.modelName, logged.dimensions].join(),
		embed: async (texts) => await (calls++ === 0 ? logged : plain).embedDocuments(texts),
	};
}
