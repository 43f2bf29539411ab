import { PageError } from '../../errors';
import { withDeadline } from '../../net/abort';
import { ACCEPT_ENCODING, discardBody, readBody } from '../../net/body';
import type { Reply } from '../../net/exchange';
import type { HttpClient } from '../../net/http-client';
import { headerOf } from '../../net/headers';
import { sizeLimit, tooLarge } from '../../page/formats';
import type { RequestContext } from '../../fetch/request-context';
import type { AssetCache } from './asset-cache';
import type { Answer, PageRequest } from './intercept';

const MAX_REQUESTS = 5000;
const MAX_TOTAL_BYTES = 10 * sizeLimit('html');
/** An event stream never ends, so the page gets what came before such a pause, and reconnects. */
const STREAM_PAUSE_MS = 500;
const LONGEST_STREAM_MS = 5000;

const ASSET = /^(?:Script|Stylesheet|Image|Font)$/;
const CONNECTION_HEADER = /^(?:host|connection|content-length|proxy-.*|upgrade|te|keep-alive)$/;

/** Makes one page's own requests, through the HTTP client and on the page's route. */
export class Relay {
	private requests = 0;
	private bytes = 0;

	constructor(
		readonly client: HttpClient,
		readonly context: RequestContext,
		private readonly assets: AssetCache,
		readonly signal: AbortSignal,
	) {}

	/** Throws a PageError when the request is refused or fails. */
	async send(request: PageRequest): Promise<Answer> {
		const { url, method, type, headers } = request;
		this.client.admit(url, this.context.route);
		if (++this.requests > MAX_REQUESTS || this.bytes > MAX_TOTAL_BYTES) {
			throw new PageError('too_large', 'The page has asked for more than is allowed.');
		}
		if (method !== 'GET' || !ASSET.test(type)) return await this.download(request);
		const { options, route, credentials, cookies } = this.context;
		const sender = [options.userAgent, route.allowPrivate, this.context.credentialHeaders(url)];
		const key = JSON.stringify([
			url,
			headers.origin,
			headers['accept-language'],
			sender,
			this.client.id,
			credentials?.login && cookies.session?.id,
		]);
		return await this.assets.get(key, () => this.download(request));
	}

	private async download(request: PageRequest): Promise<Answer> {
		const { url, method, headers: asked, body } = request;
		const own = Object.entries(asked).filter(([name]) => !CONNECTION_HEADER.test(name));
		const headers = { ...Object.fromEntries(own), 'accept-encoding': ACCEPT_ENCODING };
		const { signal } = this;
		const send = (): Promise<Reply> =>
			this.client.send({ url, method, headers, body, signal }, this.context.route);
		const late = (): Error => new PageError('timeout', `${url.host} did not answer.`);
		// A script from a third party that is down would hold up the whole page behind it.
		const mayHang = ASSET.test(request.type) && url.origin !== this.context.url.origin;
		const limitMs = this.context.options.timeoutMs / 3;
		const reply = await (mayHang ? withDeadline(limitMs, late, signal, send) : send());
		const isStream = headerOf(reply.headers, 'content-type')?.startsWith('text/event-stream');
		const bytes = isStream ? await readEvents(reply) : await readWhole(reply, url, method);
		this.bytes += bytes.length;
		return { status: reply.status, headers: reply.headers, body: bytes };
	}
}

async function readWhole(reply: Reply, url: URL, method: string): Promise<Buffer> {
	const limit = sizeLimit('html');
	// The answer to HEAD names an encoding, and has no body to decode.
	const { bytes, overflowed } = await readBody(
		method === 'HEAD' ? { ...reply, headers: {} } : reply,
		url,
		limit,
	);
	if (overflowed) throw tooLarge(limit);
	return bytes;
}

async function readEvents(reply: Reply): Promise<Buffer> {
	const chunks: Buffer[] = [];
	let size = 0;
	const stop = (): void => discardBody(reply);
	const longest = setTimeout(stop, LONGEST_STREAM_MS);
	let pause: NodeJS.Timeout | undefined;
	reply.body.on('data', (chunk: Buffer) => {
		chunks.push(chunk);
		clearTimeout(pause);
		pause = setTimeout(stop, STREAM_PAUSE_MS);
		if ((size += chunk.length) > sizeLimit('html')) stop();
	});
	await new Promise((closed) => reply.body.once('close', closed));
	for (const timer of [longest, pause]) clearTimeout(timer);
	return Buffer.concat(chunks);
}
