import type { Cookie } from 'tough-cookie';
import { htmlEncoding } from '../../page/encoding/decode';
import type { Fetcher, FetchRules } from '../../fetch/fetcher';
import type { LoginSettings } from '../../fetch/login/settings';
import type { Download, Outcome } from '../../fetch/outcome';
import type { RequestContext } from '../../fetch/request-context';
import type { Clock } from '../actions/clock';
import { giveCookies, giveUserCookies, takeCookies } from './cookies';
import type { Answer, PageRequest } from './intercept';
import type { Tab } from '../pool/tab';

/** A downloaded web page, and how to fetch those that it leads on to. */
export interface FetchedDocument {
	context: RequestContext;
	download: Download;
	rules: FetchRules;
	/** Set for a login page, whose form is then filled in and submitted. */
	login?: LoginSettings;
}

/** Stops these inside the renderer, which costs far less than refusing each request. */
const NO_MEDIA = "img-src data: blob:; font-src data:; media-src 'none'";

const withoutFragment = (url: URL): string => url.href.split('#')[0];

/** Serves a tab's top-level documents, all of which come through the fetcher. */
export class Navigations {
	/** The one that the tab shows, or is about to. */
	current: Download;
	/** Of the document that the tab shows. */
	encoding?: string;
	/** The user's own, once the browser has them. */
	userCookies?: string;
	private givenCookies: readonly Cookie[] = [];
	private handedOver = false;
	private line: Promise<unknown> = Promise.resolve();

	constructor(
		private readonly fetched: FetchedDocument,
		private readonly fetcher: Fetcher,
		private readonly tab: Tab,
		private readonly clock: Clock,
		/** Called when the page leads to something that is not a web page: a PDF, or a failure. */
		private readonly leave: (outcome: Outcome) => void,
	) {
		this.current = fetched.download;
	}

	/** Until then, requests can only be the last words of the tab's previous page. */
	get hasBegun(): boolean {
		return this.handedOver || this.current !== this.fetched.download;
	}

	/** One at a time, since they all move the same request on. */
	async answer(request: PageRequest): Promise<Answer | null> {
		const answering = this.line.then(() => this.answerNext(request));
		this.line = answering.catch(() => {});
		return await answering;
	}

	/** A frame of the page's own origin is read as part of it, so robots.txt must allow it too. */
	async mayFrame(url: URL): Promise<boolean> {
		const { context } = this.fetched;
		if (!context.options.respectRobots) return true;
		const rules = await this.fetcher.robotsFor(context);
		return !('kind' in rules) && rules.allows(url);
	}

	/** Makes the request's cookies those of the browser, for the next document or the next page. */
	async keepCookies(): Promise<void> {
		const cookies = await takeCookies(this.tab.session, this.userCookies);
		this.fetched.context.cookies.replace(cookies, this.givenCookies);
		this.givenCookies = cookies;
	}

	private async answerNext(request: PageRequest): Promise<Answer | null> {
		const { context } = this.fetched;
		const isCurrent = (): boolean => withoutFragment(request.url) === withoutFragment(context.url);
		if (this.handedOver) {
			const outcome = await this.fetch(request);
			if (!outcome) return null;
			if (outcome.kind !== 'download' || outcome.type.format !== 'html') {
				this.leave(outcome);
				return null;
			}
			this.current = outcome;
			this.handedOver = false;
		}
		// The fetch was redirected, or a browser with flags of its own tried https first.
		if (!isCurrent()) return { status: 303, headers: { location: context.url.href } };
		this.handedOver = true;
		if (!this.userCookies) {
			this.userCookies = context.credentialHeaders(context.url).cookie;
			if (this.userCookies) await giveUserCookies(context, this.tab.session);
		}
		this.givenCookies = await giveCookies(context, this.tab.session);
		const { bytes, type } = this.current;
		this.encoding = htmlEncoding(bytes, type.charset);
		return asDocument(this.current, this.encoding, this.tab.isSeen);
	}

	/** Null where a browser stays on its page: for "No Content", and for a file that it would save. */
	private async fetch(request: PageRequest): Promise<Outcome | null> {
		const { context, rules } = this.fetched;
		await this.keepCookies();
		const next = context.fork();
		next.submission = submissionOf(request);
		// A script's redirect is temporary, and 307 is the one that keeps its method.
		const status = next.submission ? 307 : 302;
		const moved = { kind: 'redirect', status, location: request.url } as const;
		this.clock.pause();
		// The caller's conditions are about the document that it knows, which has changed.
		const outcome = await this.fetcher.fetch(next, { mayFollow: rules.mayFollow }, moved);
		this.clock.start();
		const isFile = outcome.kind === 'failure' && outcome.code === 'unsupported_type';
		if (outcome.status === 204 || isFile) return null;
		context.adopt(next);
		return outcome;
	}
}

function submissionOf({ method, headers, body }: PageRequest): RequestContext['submission'] {
	if (method !== 'POST') return undefined;
	const kept = Object.entries(headers).filter(([name]) =>
		/^(?:content-type|origin|referer)$/.test(name),
	);
	return { headers: Object.fromEntries(kept), body: body ?? Buffer.alloc(0) };
}

/** With its encoding named, so that the browser reads the same text as plain HTTP does. */
function asDocument({ headers, bytes, type }: Download, encoding: string, isSeen: boolean): Answer {
	const policies = [headers['content-security-policy'] ?? [], isSeen ? [] : NO_MEDIA].flat();
	const essence = type.essence === 'application/xhtml+xml' ? type.essence : 'text/html';
	return {
		status: 200,
		headers: {
			...headers,
			'content-type': `${essence}; charset=${encoding}`,
			'content-security-policy': policies,
			'content-disposition': undefined,
			'set-cookie': undefined,
		},
		body: bytes,
	};
}
