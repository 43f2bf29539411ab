// Preloaded into a test's n8n, whose Pinecone node has no setting for the address of the API.
const { fetch } = globalThis;
globalThis.fetch = (url, ...rest) =>
	fetch(
		typeof url === 'string'
			? url.replace('https://api.pinecone.io', process.env.PINECONE_STAND_IN)
			: url,
		...rest,
	);
