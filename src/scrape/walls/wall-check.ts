import { plainBrowserOptions } from '../../browser/requirements';
import { shownUrl } from '../../fetch/login/login-url';
import { failure, type Failure, type Moved, type NotModified } from '../../fetch/outcome';
import type { RequestContext } from '../../fetch/request-context';
import type { Job } from '../job';
import type { PageResult } from '../page-result';
import { isLoginWall, leadsToLogin } from './login-wall';
import { isSameNotice, probeUrl, suspicionOf, wasSentHome, type Answered } from './not-found';
import { isElsewhere } from './words';

export type Loaded = PageResult | NotModified | Moved;

/** Tells when a site has answered with a login or a "not found" notice in place of the page. */
export class WallCheck {
	/** Each origin's answers for an address that cannot exist and for its home page. Null for an error. */
	private readonly answers = new Map<string, Promise<Answered | null>>();

	constructor(private readonly load: (context: RequestContext, job: Job) => Promise<Loaded>) {}

	async failureOf(loaded: Loaded, context: RequestContext, job: Job): Promise<Failure | null> {
		const { asked } = context;
		if (loaded.kind === 'not_modified') return null;
		const reached = loaded.kind === 'redirect' ? loaded.location : context.url;
		const unread = loaded.kind === 'redirect' ? loaded : loaded.failure;
		if (unread) {
			return leadsToLogin(unread, asked, reached)
				? loginFailure(asked, reached, unread.status)
				: null;
		}
		const { wallSigns: signs, item, isComplete } = loaded as PageResult;
		if (!signs) return null;
		const isLoginPage = asked.href === context.credentials?.login?.url.href;
		if (!isLoginPage && isLoginWall(signs, asked, reached))
			return loginFailure(asked, reached, item.status);

		const suspicion = suspicionOf(signs, asked);
		if (suspicion === 'certain') return notFound('says that there is no such page', item.status);
		// A crawl has its own rules for redirects.
		if (!job.signals && wasSentHome(asked, reached)) {
			const probe = await this.probe(context, job);
			const isAlike = probe && !isElsewhere(probe.reached, reached);
			if (isAlike)
				return notFound('leads to its home page, as it does for any address', item.status);
		}
		// The shells of an app are all alike.
		if (!suspicion || !isComplete) return null;
		const probe = await this.probe(context, job);
		const page = { asked, reached, signs };
		if (!probe || !isSameNotice(page, probe, suspicion)) return null;
		if (suspicion === 'shape') {
			// A server that has a single page shows it under any address.
			const home = await this.once('home', new URL('/', asked), context, job);
			if (home?.signs.text === signs.text) return null;
		}
		return notFound('shows what it shows for an address that cannot exist', item.status);
	}

	private probe(page: RequestContext, job: Job): Promise<Answered | null> {
		return this.once('probe', probeUrl(page.asked, page.credentials?.url), page, job);
	}

	private once(name: string, url: URL, page: RequestContext, job: Job): Promise<Answered | null> {
		const key = `${name} ${url.origin}`;
		const answer = this.answers.get(key) ?? this.ask(url, page, job);
		this.answers.set(key, answer);
		return answer;
	}

	private async ask(asked: URL, page: RequestContext, { options }: Job): Promise<Answered | null> {
		const context = page.beside(asked);
		const plain = { ...options, ...plainBrowserOptions(options) };
		const loaded = await this.load(context, { options: plain, text: 'none' });
		const signs = loaded.kind === 'result' && loaded.wallSigns;
		return signs ? { asked, reached: context.url, signs } : null;
	}
}

function loginFailure(asked: URL, reached: URL, status: number): Failure {
	const what = isElsewhere(asked, reached)
		? `The page leads to a login at ${shownUrl(reached)}.`
		: 'The site asks for a login in place of the page.';
	return failure({ code: 'login_required', message: what }, status);
}

function notFound(how: string, status: number): Failure {
	const message = `There is no page at this address: the site answers ${status}, but ${how}. Check the URL.`;
	return failure({ code: 'not_found', message }, status);
}
