import pLimit, { type LimitFunction } from 'p-limit';
import type { WebSocketRoute } from 'playwright-core';
import type { PageError } from '../../errors';
import type { Headers } from '../../net/headers';
import { withoutCookies } from './cookies';
import type { Navigations } from './navigations';
import type { Answer, PageRequest } from './intercept';
import type { Relay } from './relay';
import { bridgeSocket, handshakeUrl } from './websockets';
import type { Tab } from '../pool/tab';
import type { Traffic } from './traffic';

/** As many as a browser opens to one host. */
const CONNECTIONS_PER_HOST = 6;

/** These add nothing to what a page shows. */
const NEEDLESS = /^(?:Ping|Prefetch|CSPViolationReport|Manifest|Media|TextTrack)$/;
/** For these the user's choice beats the browser's. Otherwise a script knows its request best. */
const PREFERENCES = ['accept-language', 'user-agent'];

/** Decides which of a page's requests are made, and with which headers. */
export class RequestFilter {
	private readonly hosts = new Map<string, LimitFunction>();
	private readonly foreignFrames = new Set<string>();

	constructor(
		private readonly tab: Tab,
		private readonly navigations: Navigations,
		private readonly relay: Relay,
		private readonly traffic: Traffic,
	) {}

	async answer(request: PageRequest): Promise<Answer | null> {
		const { type, url, frameId, headers } = request;
		if (headers['sec-purpose'] || NEEDLESS.test(type)) return null;
		if (type === 'Document' && frameId === this.tab.mainFrameId) {
			return await this.traffic.during(request, this.navigations.answer(request));
		}
		const isIcon = type === 'Other' && headers.accept?.startsWith('image/');
		if (isIcon || !this.navigations.hasBegun) return null;
		if (!this.tab.isSeen && (type === 'Image' || type === 'Font')) return null;
		if (type === 'Document' && url.origin !== this.relay.context.url.origin) {
			this.foreignFrames.add(frameId);
		} else if (type === 'Document' && !(await this.navigations.mayFrame(url))) {
			this.traffic.note(request, 'robots_disallowed');
			return null;
		}
		const turn = this.hosts.get(url.host) ?? pLimit(CONNECTIONS_PER_HOST);
		this.hosts.set(url.host, turn);
		const sending = turn(() => {
			// A page needs its code from elsewhere. Anything else could carry the password in disguise.
			const isCode = type === 'Script' || type === 'Stylesheet';
			this.relay.context.guard?.check(url, JSON.stringify(headers), !isCode);
			return this.relay.send({ ...request, headers: this.headersFor(request) });
		});
		const watched = { url, type, isAside: this.foreignFrames.has(frameId) };
		try {
			const answer = await this.traffic.during(watched, sending);
			this.traffic.note(watched, answer.status >= 400 ? String(answer.status) : null);
			return answer;
		} catch (error) {
			this.traffic.note(watched, (error as PageError).code);
			return null;
		}
	}

	async openSocket(socket: WebSocketRoute): Promise<void> {
		const request = { url: handshakeUrl(socket), type: 'Fetch' };
		try {
			const { ended } = await this.traffic.during(request, this.bridge(socket, request.url));
			this.traffic.openSockets++;
			void ended.then(() => this.traffic.openSockets--);
		} catch (error) {
			this.traffic.note(request, (error as PageError).code);
			await socket.close({ code: 1006 }).catch(() => {});
		}
	}

	private async bridge(socket: WebSocketRoute, url: URL): ReturnType<typeof bridgeSocket> {
		const { options, url: page, guard } = this.relay.context;
		// It would stay open while the password is typed.
		guard?.admit(url);
		const cookies = await this.tab.context.cookies(url.href);
		const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
		const headers = { 'user-agent': options.userAgent, origin: page.origin, cookie };
		// Which frame opened the socket is not known, so it may be any foreign one.
		const [frameId = ''] = this.foreignFrames;
		return await bridgeSocket(socket, this.headersFor({ url, headers, frameId }), this.relay);
	}

	/** The user's headers and login go along only when their own site's page asks that site. */
	private headersFor(request: Pick<PageRequest, 'url' | 'headers' | 'frameId'>): Headers {
		const { context } = this.relay;
		const { origin } = request.url;
		const { cookie: held, ...asked } = request.headers;
		const asker = asked.origin ?? URL.parse(asked.referer ?? '')?.origin ?? origin;
		const isOwn =
			asker === origin && context.url.origin === origin && !this.foreignFrames.has(request.frameId);
		const { cookie: given, ...users } = isOwn ? context.credentialHeaders(request.url) : {};
		const cookie = given ? held : withoutCookies(held, this.navigations.userCookies);
		const headers: Headers = { ...users, ...asked, ...(cookie && { cookie }) };
		for (const name of PREFERENCES) if (users[name]) headers[name] = users[name];
		return headers;
	}
}
