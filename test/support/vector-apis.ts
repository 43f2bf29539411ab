import { text } from 'node:stream/consumers';
import { startSite } from './site';

const reply = (value, status = 200) => ({
	status,
	headers: { 'content-type': 'application/json' },
	body: JSON.stringify(value),
});

/** `answer` gets the method and path, the JSON body, the query and the body's length. */
const startApi = (answer) =>
	startSite({
		'*': async (request) => {
			const { pathname, searchParams } = new URL(request.url, 'http://api');
			const body = await text(request);
			const call = `${request.method} ${pathname}`;
			return await answer(call, body && JSON.parse(body), searchParams, body.length);
		},
	});

/** A stand-in for OpenAI's embeddings API. It refuses once `left` requests are used up, and awaits `gate()`. */
export async function startEmbeddings(dimensions = 3) {
	const api = { texts: [], left: Infinity, gate: async () => {} };
	const site = await startApi(async (call, { input, encoding_format }) => {
		if (call === 'GET /v1/models') return reply({ data: [] });
		await api.gate();
		if (api.left-- <= 0) return reply({ error: { message: 'The quota is used up' } }, 400);
		const texts = [input].flat();
		api.texts.push(...texts);
		const data = texts.map((text, index) => {
			const vector = Float32Array.from({ length: dimensions }, (_, at) =>
				Math.sin(text.length + at),
			);
			const packed = Buffer.from(vector.buffer).toString('base64');
			return { index, embedding: encoding_format === 'base64' ? packed : [...vector] };
		});
		return reply({ data });
	});
	return Object.assign(api, { url: site.url('/v1') });
}

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
/** Fewer than were asked for, so that a small test has to page. */
const PAGE = 4;

/** A stand-in for Qdrant in strict mode, from its REST API reference, with the collection `docs`. */
export async function startQdrant() {
	const points = new Map();
	const state = { size: 0 };
	const ok = (result = { operation_id: 0, status: 'completed' }) => reply({ result, status: 'ok' });
	const refuse = (error, status = 400) => reply({ status: { error } }, status);
	const pick = (payload, paths) => {
		const picked = {};
		for (const [outer, inner] of paths.map((path) => path.split('.'))) {
			if (payload[outer]?.[inner] !== undefined)
				(picked[outer] ??= {})[inner] = payload[outer][inner];
		}
		return picked;
	};
	const site = await startApi((call, body) => {
		if (body.filter) return refuse('Bad request: Index required but not found');
		switch (call.replace('/collections/docs', '~')) {
			case 'GET /':
				return reply({ title: 'qdrant - vector search engine', version: '1.20.0' });
			case 'GET /collections':
				return ok({ collections: state.size ? [{ name: 'docs' }] : [] });
			case 'PUT ~':
				state.size = body.vectors.size;
				return ok(true);
			case 'PUT ~/points':
				if (!body.points.every(({ id }) => UUID.test(id))) return refuse('Not a valid point ID');
				if (body.points.some(({ vector }) => vector.length !== state.size))
					return refuse('Wrong input: Vector dimension error');
				for (const { id, payload } of body.points) points.set(id, payload);
				return ok();
			case 'POST ~/points/scroll': {
				const ids = [...points.keys()].sort().filter((id) => id >= (body.offset ?? ''));
				const found = ids
					.slice(0, PAGE)
					.map((id) => ({ id, payload: pick(points.get(id), body.with_payload) }));
				return ok({ points: found, next_page_offset: ids[PAGE] ?? null });
			}
			case 'POST ~/points/batch':
				for (const { set_payload } of body.operations) {
					const {
						points: [id],
						key,
						payload,
					} = set_payload;
					if (!points.has(id)) return refuse(`Not found: No point with id ${id} found`, 404);
					Object.assign(key ? (points.get(id)[key] ??= {}) : points.get(id), payload);
				}
				return ok([]);
			case 'POST ~/points/delete':
				for (const id of body.points) points.delete(id);
				return ok();
			default:
				return 404;
		}
	});
	return { url: site.origin, points };
}

/** A stand-in for a serverless Pinecone index `docs` and its namespace `manual`, from the API reference. */
export async function startPinecone() {
	const records = new Map();
	const refuse = (message) => reply({ code: 3, message, details: [] }, 400);
	const isAllowed = (value) =>
		Array.isArray(value) ? value.every((it) => typeof it === 'string') : typeof value !== 'object';
	const site = await startApi((call, body, query, bytes) => {
		if (call === 'GET /indexes/docs') {
			const status = { ready: true, state: 'Ready' };
			return reply({ name: 'docs', dimension: 3, host: site.origin, spec: {}, status });
		}
		const namespace = body.namespace ?? query.get('namespace');
		if (namespace !== 'manual') return refuse('Namespace not found');
		if (bytes > 2 * 2 ** 20) return refuse('The request is too large');
		const given = body.vectors?.map(({ metadata }) => metadata) ?? [body.setMetadata ?? {}];
		if (!given.flatMap(Object.values).every(isAllowed))
			return refuse('Metadata value must be a string, number, boolean or list of strings');
		switch (call) {
			case 'GET /vectors/list': {
				const ids = [...records.keys()]
					.sort()
					.filter((id) => id.startsWith(query.get('prefix') ?? ''))
					.filter((id) => id >= (query.get('paginationToken') ?? ''));
				const vectors = ids.slice(0, PAGE).map((id) => ({ id }));
				return reply({ vectors, namespace, ...(ids[PAGE] && { pagination: { next: ids[PAGE] } }) });
			}
			case 'GET /vectors/fetch': {
				const ids = query.getAll('ids').filter((id) => records.has(id));
				const vectors = Object.fromEntries(ids.map((id) => [id, records.get(id)]));
				return reply({ vectors, namespace });
			}
			case 'POST /vectors/upsert':
				for (const record of body.vectors) records.set(record.id, record);
				return reply({ upsertedCount: body.vectors.length });
			case 'POST /vectors/update':
				Object.assign(records.get(body.id)?.metadata ?? {}, body.setMetadata);
				return reply({});
			case 'POST /vectors/delete':
				for (const id of body.ids) records.delete(id);
				return reply({});
			default:
				return 404;
		}
	});
	return { url: site.origin, records };
}
