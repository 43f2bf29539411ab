import { addAbortListener, setMaxListeners } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import type { WebSocketRoute } from 'playwright-core';
import { PageError, SettingError, type Problem } from '../errors';
import { unlessAborted } from '../net/abort';
import type { Door } from '../net/door';
import { PassingError } from '../net/faults';
import type { Headers } from '../net/headers';
import type { BrowserOptions } from '../options/browser';
import { fetchOptions } from '../options/fetch';
import { sizeLimit, tooLarge } from '../page/formats';
import type { Fetcher } from '../polite/fetcher';
import { failureFrom, type Download, type Outcome } from '../polite/outcome';
import { Actions } from './actions';
import type { Assets } from './assets';
import { capture, type Captures } from './capture';
import { Clock } from './clock';
import { withoutCookies } from './cookies';
import { Documents, type Arrival } from './documents';
import { hideConsent } from './in-page/consent';
import { snapshot } from './in-page/snapshot';
import type { Answer, PageRequest } from './intercept';
import { reasonOf } from './launch';
import { Relay } from './relay';
import { bridgeSocket, handshakeUrl } from './sockets';
import type { Guest, Tab } from './tab';
import { Traffic } from './traffic';

/** As many as a browser opens to one host. */
const CONNECTIONS_PER_HOST = 6;

/** What all pages of one execution are read with. */
export interface Surroundings {
	door: Door;
	fetcher: Fetcher;
	assets: Assets;
	signal: AbortSignal;
}

export interface Rendered {
	kind: 'rendered';
	html: string;
	/** The document that the tab ended on. */
	download: Download;
	captures: Captures;
	scriptResult: unknown;
	warnings: string[];
	/** Set when something that the options wait for never came. The page is read all the same. */
	problem: Problem | null;
}

/** Reads one page in one tab, and is all the network that the page has. */
export class PageReader implements Guest {
	private readonly ending = new AbortController();
	private readonly traffic = new Traffic();
	private readonly hosts = new Map<string, LimitFunction>();
	private readonly foreignFrames = new Set<string>();
	private readonly clock: Clock;
	private readonly documents: Documents;
	private readonly relay: Relay;
	private departure?: Outcome;

	constructor(
		private readonly tab: Tab,
		private readonly arrival: Arrival,
		private readonly options: BrowserOptions,
		private readonly around: Surroundings,
	) {
		const { visit } = arrival;
		setMaxListeners(0, this.ending.signal);
		const { timeoutMs } = visit.options;
		this.clock = new Clock(timeoutMs, () => this.ending.abort(tooSlow(timeoutMs)));
		this.relay = new Relay(around.door, visit, around.assets, this.ending.signal);
		this.documents = new Documents(arrival, around.fetcher, tab, this.clock, (outcome) => {
			this.departure = outcome;
			this.ending.abort();
		});
	}

	/** An outcome is where the page led instead, or why it failed. Throws only when stopped. */
	async read(): Promise<Rendered | Outcome> {
		const stopping = addAbortListener(this.around.signal, () => this.ending.abort());
		this.tab.guest = this;
		this.clock.start();
		try {
			return await unlessAborted(this.render(), this.ending.signal);
		} catch (error) {
			this.around.signal.throwIfAborted();
			if (error instanceof SettingError) throw error;
			const fault = error instanceof PageError ? error : broken(reasonOf(error));
			return this.departure ?? failureFrom(fault, this.documents.current.status);
		} finally {
			this.tab.guest = null;
			this.clock.pause();
			this.ending.abort();
			stopping[Symbol.dispose]();
		}
	}

	async answer(request: PageRequest): Promise<Answer | null> {
		const { type, url, frameId, headers } = request;
		if (headers['sec-purpose'] || /^(?:Ping|Prefetch|CSP|Manifest|Media|Text)/.test(type))
			return null;
		if (type === 'Document' && frameId === this.tab.mainFrameId) {
			return await this.traffic.during(request, this.documents.answer(request));
		}
		const isIcon = type === 'Other' && headers.accept?.startsWith('image/');
		if (isIcon || !this.documents.hasBegun) return null;
		if (!this.tab.isSeen && (type === 'Image' || type === 'Font')) return null;
		if (type === 'Document' && url.origin !== this.arrival.visit.url.origin)
			this.foreignFrames.add(frameId);
		const turn = this.hosts.get(url.host) ?? pLimit(CONNECTIONS_PER_HOST);
		this.hosts.set(url.host, turn);
		try {
			const sending = turn(() =>
				this.relay.send({ ...request, headers: this.headersFor(request) }),
			);
			const answer = await this.traffic.during(request, sending);
			this.traffic.note(request, answer.status >= 400 ? String(answer.status) : null);
			return answer;
		} catch (error) {
			this.traffic.note(request, (error as PageError).code);
			return null;
		}
	}

	async openSocket(socket: WebSocketRoute): Promise<void> {
		const { visit } = this.arrival;
		const request = { url: handshakeUrl(socket), type: 'Fetch' };
		const opening = async (): Promise<void> => {
			const cookies = await this.tab.context.cookies(request.url.href);
			const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
			const own = { 'user-agent': visit.options.userAgent, origin: visit.url.origin, cookie };
			// Which frame opened the socket is not known, so it may be any foreign one.
			const [frameId = ''] = this.foreignFrames;
			const headers = this.headersFor({ url: request.url, headers: own, frameId });
			const way = { door: this.around.door, route: visit.route, signal: this.ending.signal };
			const { ended } = await bridgeSocket(socket, headers, way);
			this.traffic.openSockets++;
			void ended.then(() => this.traffic.openSockets--);
		};
		try {
			await this.traffic.during(request, opening());
		} catch (error) {
			this.traffic.note(request, (error as PageError).code);
			await socket.close({ code: 1006 }).catch(() => {});
		}
	}

	crashed(): void {
		this.ending.abort(broken('its tab crashed'));
	}

	/** The user's headers and login go along only when their own site's page asks that site. */
	private headersFor({
		url,
		headers,
		frameId,
	}: Pick<PageRequest, 'url' | 'headers' | 'frameId'>): Headers {
		const { visit } = this.arrival;
		const asker = headers.origin ?? URL.parse(headers.referer ?? '')?.origin ?? url.origin;
		const isOwn =
			[asker, visit.url.origin].every((origin) => origin === url.origin) &&
			!this.foreignFrames.has(frameId);
		const { cookie: given, ...trusted } = isOwn ? visit.trustedHeaders(url) : {};
		const { cookie: held, ...asked } = headers;
		const cookie = given ? held : withoutCookies(held, this.documents.userCookies);
		// What a script says about its own request, such as Accept or a fresher token, stands.
		const merged = { ...trusted, ...asked, ...(cookie && { cookie }) } as Headers;
		for (const name of ['accept-language', 'user-agent'])
			if (trusted[name]) merged[name] = trusted[name];
		return merged;
	}

	private async render(): Promise<Rendered> {
		const { tab, traffic, clock, options } = this;
		const { visit } = this.arrival;
		await tab.goTo(visit.url);
		const actions = new Actions(tab, traffic, clock, options, this.ending.signal);
		const problem = await actions.perform().then(
			() => null,
			(error) => (error instanceof PageError ? error : Promise.reject(error)),
		);
		await tab.call(hideConsent);
		const { html, url } = await tab.call(snapshot, sizeLimit('html'));
		if (html === null) throw tooLarge(sizeLimit('html'));
		// An app's router changes the address without a request, and links are relative to that one.
		if (URL.parse(url)?.origin === visit.url.origin) visit.url = new URL(url);
		const { captures, warnings } = await capture(tab, options);
		return {
			kind: 'rendered',
			html,
			download: this.documents.current,
			captures,
			scriptResult: actions.scriptResult,
			warnings: [...actions.warnings, ...traffic.warnings(), ...warnings],
			problem,
		};
	}
}

function tooSlow(timeoutMs: number): PageError {
	return new PassingError(
		'timeout',
		`The page kept the browser busy for more than ${timeoutMs} ms. A script of its may never end. Try again later, or raise "${fetchOptions.timeoutMs.label}".`,
	);
}

export function broken(reason: string): PageError {
	return new PassingError(
		'content_missing',
		`The browser could not finish the page (${reason}). It may need more memory than there is. Try again later.`,
	);
}
