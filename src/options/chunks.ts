import type { OptionTable, OptionValues } from './definition';

/** How a page is cut for a vector store or a model's context. */
export const chunkOptions = {
	chunkTokens: {
		type: 'number',
		label: 'Chunk Size (Tokens)',
		description:
			'The most tokens in one chunk, as OpenAI’s embedding models count them. 500 is about 375 English words.',
		default: 500,
		min: 16,
		max: 1_000_000,
	},
	chunkOverlap: {
		type: 'number',
		label: 'Chunk Overlap (Tokens)',
		description:
			'How much of the text before it a chunk repeats when a section had to be cut, e.g. 50. At most half of the chunk size is repeated.',
		default: 0,
		min: 0,
		max: 500_000,
	},
	chunkLinks: {
		type: 'flag',
		label: 'Keep Addresses in Chunks',
		description:
			'Whether to keep the addresses of links and images in a chunk’s text. They take room and mean little to an embedding model.',
		default: false,
	},
} as const satisfies OptionTable;

export type ChunkOptions = OptionValues<typeof chunkOptions>;
