import { EventEmitter } from 'node:events';
import type { CDPSession } from 'playwright-core';
import type { Headers, ReplyHeaders } from '../../net/headers';

/** A request that the page waits for. Every hop of a redirect is one of its own. */
export interface PageRequest {
	url: URL;
	method: string;
	headers: Headers;
	body?: Buffer;
	/** Chromium's resource type, such as Document, Script, XHR or Image. */
	type: string;
	frameId: string;
}

export interface Answer {
	status: number;
	headers: ReplyHeaders;
	/** Not compressed. */
	body?: Buffer;
}

/** Null fails the request. */
export type Answerer = (request: PageRequest) => Promise<Answer | null>;

interface Paused {
	requestId: string;
	frameId: string;
	resourceType: string;
	request: {
		url: string;
		method: string;
		headers: Headers;
		postDataEntries?: { bytes?: string }[];
	};
}

/** The part of a DevTools session that is used here. */
interface Channel {
	send(method: string, params: object): Promise<unknown>;
	on<Event>(name: string, listener: (event: Event) => void): unknown;
}

/** These describe a transfer that the browser never sees, or ask it to connect somewhere. */
const TRANSFER_HEADER =
	/^(?:content-(?:encoding|length)|transfer-encoding|connection|keep-alive|alt-svc|nel|report-to|reporting-endpoints|proxy-authenticate)$/;

/**
 * Has `answer` serve every request of a page, its frames and its workers. Playwright's own routes
 * will not do: they are not asked about redirects, and they turn the browser's memory cache off.
 */
export async function intercept(session: CDPSession, answer: Answerer): Promise<void> {
	await interceptOn(session as unknown as Channel, answer);
}

async function interceptOn(channel: Channel, answer: Answerer): Promise<void> {
	// Each of these fails only when the page or frame is gone.
	channel.on('Fetch.requestPaused', (paused: Paused) => {
		respond(channel, paused, answer).catch(() => {});
	});
	channel.on('Target.attachedToTarget', ({ sessionId }: { sessionId: string }) => {
		const frame = frameChannel(channel, sessionId);
		interceptOn(frame, answer)
			.then(() => frame.send('Runtime.runIfWaitingForDebugger', {}))
			.catch(() => {});
	});
	await channel.send('Fetch.enable', {});
	// A frame of another site has a process of its own, which waits until it is intercepted too.
	await channel.send('Target.setAutoAttach', {
		autoAttach: true,
		waitForDebuggerOnStart: true,
		flatten: false,
		filter: [{ type: 'iframe' }],
	});
}

/** Playwright drops the messages of sessions that it did not open, so these travel in the parent's. */
function frameChannel(parent: Channel, sessionId: string): Channel {
	const events = new EventEmitter();
	let id = 0;
	parent.on('Target.receivedMessageFromTarget', (event: { sessionId: string; message: string }) => {
		if (event.sessionId !== sessionId) return;
		const { method, params } = JSON.parse(event.message) as { method?: string; params?: object };
		if (method) events.emit(method, params);
	});
	return {
		on: (name, listener) => events.on(name, listener),
		send: (method, params) => {
			const message = JSON.stringify({ id: ++id, method, params });
			return parent.send('Target.sendMessageToTarget', { sessionId, message });
		},
	};
}

async function respond(channel: Channel, paused: Paused, answer: Answerer): Promise<void> {
	const { requestId } = paused;
	try {
		const answered = await answer(readRequest(paused));
		if (answered) return void (await channel.send('Fetch.fulfillRequest', fulfilment(answered)));
	} catch {
		// An answer that Chromium will not take must not leave the request hanging.
	}
	// An aborted navigation leaves the page as it is, where any other reason shows an error page.
	const errorReason = paused.resourceType === 'Document' ? 'Aborted' : 'Failed';
	await channel.send('Fetch.failRequest', { requestId, errorReason });

	function fulfilment({ status, headers, body }: Answer): object {
		const responseHeaders = Object.entries(headers)
			.filter(([name]) => !TRANSFER_HEADER.test(name))
			.flatMap(([name, values = []]) => [values].flat().map((value) => ({ name, value })));
		const text = body?.toString('base64') ?? '';
		// Chromium refuses a status whose phrase it does not know, unless one is given.
		return { requestId, responseCode: status, responsePhrase: 'OK', responseHeaders, body: text };
	}
}

function readRequest({ request, resourceType: type, frameId }: Paused): PageRequest {
	const headers = Object.entries(request.headers).map(([name, text]) => [name.toLowerCase(), text]);
	const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
	return {
		url: new URL(request.url),
		method: request.method,
		headers: Object.fromEntries(headers),
		body: parts && Buffer.concat(parts),
		type,
		frameId,
	};
}
