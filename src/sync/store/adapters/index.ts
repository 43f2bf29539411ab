import type { ChunkStore } from '../chunk-store';
import { pgVectorAdapter } from './pgvector';
import { pineconeAdapter } from './pinecone';
import { qdrantAdapter } from './qdrant';
import { supabaseAdapter } from './supabase';

/** By LangChain's name for the kind of store. Its stores have no common way to list or update rows. */
const ADAPTERS: Partial<Record<string, (store: never) => ChunkStore | Promise<ChunkStore>>> = {
	pgvector: pgVectorAdapter,
	supabase: supabaseAdapter,
	qdrant: qdrantAdapter,
	pinecone: pineconeAdapter,
};

/** Null for any other kind of store. */
export async function adapterFor(store: {
	_vectorstoreType?(): string;
}): Promise<ChunkStore | null> {
	return (await ADAPTERS[store._vectorstoreType?.() ?? '']?.(store as never)) ?? null;
}
