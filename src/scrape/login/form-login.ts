import type { BrowserLogin } from '../../browser/actions/log-in';
import type { Renderer } from '../../browser/renderer';
import { plainBrowserOptions } from '../../browser/requirements';
import { PageError } from '../../errors';
import { Session } from '../../fetch/cookies';
import type { Fetcher } from '../../fetch/fetcher';
import type { LoginForm, LoginPage, LoginPageTask } from '../../fetch/login/form';
import { formBody } from '../../fetch/login/form-body';
import { isLoginUrl, shownUrl } from '../../fetch/login/login-url';
import { PasswordGuard } from '../../fetch/login/password-guard';
import type { LoginSettings } from '../../fetch/login/settings';
import type { LoggedIn } from '../../fetch/login/shared-login';
import {
	failure,
	failureFrom,
	type Download,
	type Failure,
	type Outcome,
} from '../../fetch/outcome';
import { RequestContext, type OriginCredentials } from '../../fetch/request-context';
import { loginOptions } from '../../options/login';
import type { PageOptions } from '../../options/page';
import { BROWSER_FORBIDDEN } from '../browser-fallback';
import type { WorkerPool } from '../workers/worker-pool';

const READ_PAGE = { module: 'fetch/login/form', name: 'readLoginPage' };
const READ_MS = 30_000;
const REJECTING_STATUS = [400, 401, 403, 422];

const CHECK_PASSWORD = `Check ${loginOptions.username.label} and Password.`;
const REJECTED = `The site rejected the user name or the password. ${CHECK_PASSWORD}`;
const USE_COOKIE = "Give the cookie of a browser's session through Header Auth instead.";

interface Tools {
	fetcher: Fetcher;
	renderer: Renderer;
	workers: WorkerPool;
}

/** Where a request of the login ended. `page` is null for anything but a web page. */
interface Landing {
	outcome: Outcome;
	page: LoginPage | null;
}

/** One try at logging in: over HTTP where the form allows it, and else in the browser. */
export class FormLogin {
	private readonly guard: PasswordGuard;
	private readonly context: RequestContext;

	/** `credentials` are the user's headers, which go along if the login is at their origin. */
	constructor(
		private readonly tools: Tools,
		private readonly login: LoginSettings,
		private readonly options: PageOptions,
		credentials: OriginCredentials,
	) {
		this.guard = new PasswordGuard(login);
		// robots.txt keeps crawlers from a login page as from any that is not content. This is no crawl.
		this.context = new RequestContext(login.url, { ...options, respectRobots: false }, credentials);
		this.context.guard = this.guard;
	}

	/** A renewal goes ahead of the requests that wait, since they would all be refused. */
	async run(isRenewal: boolean): Promise<LoggedIn | Failure> {
		this.context.inTab = isRenewal;
		try {
			const result = await this.submit();
			return 'kind' in result ? this.failed(result) : result;
		} catch (error) {
			if (error instanceof PageError) return this.failed(failureFrom(error));
			throw error;
		}
	}

	private async submit(): Promise<LoggedIn | Failure> {
		const { outcome, page } = await this.land(await this.tools.fetcher.fetch(this.context));
		if (outcome.kind === 'failure') return outcome;
		if (outcome.kind !== 'download' || !page) throw refused('It is not a web page.');
		const { form } = page;
		const { render } = this.options;
		const isPostable = form !== null && form.scripts !== 'needed';
		if (isPostable && !form.scripts && render !== 'always') return await this.logInWith(form);
		const before = this.cookieText();
		const rendered = render === 'never' ? BROWSER_FORBIDDEN : await this.inBrowser(outcome);
		if (typeof rendered !== 'string') return this.judge(rendered, before, rendered.login);
		if (isPostable) return await this.logInWith(form);
		if (page.firstStep && this.login.username) {
			const next = await this.post(page.firstStep);
			if (next.outcome.kind === 'failure') return next.outcome;
			const second = next.page?.form;
			if (second && second.scripts !== 'needed') return await this.logInWith(second);
		}
		throw refused(
			`It has no form that can be posted as it stands. Check ${loginOptions.url.label}. A form that scripts make needs a browser. ${rendered}`,
		);
	}

	private async logInWith(form: LoginForm): Promise<LoggedIn | Failure> {
		const before = this.cookieText();
		this.guard.expose(form.encoding);
		return this.judge(await this.post(form), before);
	}

	private async post(form: LoginForm): Promise<Landing> {
		const { context, guard, login } = this;
		const location = new URL(form.action);
		guard.admit(context.url);
		guard.admit(location);
		const { type, body } = await formBody(form, login);
		const headers = {
			'content-type': type,
			origin: context.url.origin,
			referer: context.url.href.split('#')[0],
		};
		context.submission = { headers, body };
		context.redirects = [];
		const posting = { kind: 'redirect', status: 307, location } as const;
		return await this.land(await this.tools.fetcher.fetch(context, {}, posting));
	}

	/** Text says why there is no browser. */
	private async inBrowser(
		download: Download,
	): Promise<(Landing & { login?: BrowserLogin }) | string> {
		const { context, login, options } = this;
		const fetched = { context, download, rules: {}, login };
		try {
			const result = await this.tools.renderer.render(fetched, plainBrowserOptions(options));
			if (result.kind !== 'rendered') return { outcome: result, page: null };
			const page = await this.read({ body: result.html });
			return { outcome: result.download, page, login: result.login };
		} catch (error) {
			if (error instanceof PageError && error.code === 'needs_browser') return error.message;
			throw error;
		}
	}

	private judge(
		{ outcome, page }: Landing,
		cookiesBefore: string,
		inBrowser?: BrowserLogin,
	): LoggedIn | Failure {
		const { context, guard } = this;
		const stored = inBrowser?.storage;
		const hasStorage = stored && Object.keys({ ...stored.local, ...stored.session }).length > 0;
		const hasNews = hasStorage || this.cookieText() !== cookiesBefore;
		if (outcome.kind === 'failure') {
			// The page after a login may be closed or broken, and the login still have worked.
			const wentOn = guard.isExposed && (context.redirects.at(-1)?.status ?? 307) !== 307;
			const isOfLanding =
				wentOn && hasNews && outcome.status !== 401 && outcome.code !== 'login_required';
			const isRejection =
				REJECTING_STATUS.includes(outcome.status) && outcome.code !== 'bot_challenge';
			if (!isOfLanding) return isRejection ? failureFrom(refused(REJECTED)) : outcome;
		}
		if (inBrowser?.asksPassword ?? page?.asksPassword) {
			throw refused(guard.refusal ? `${REJECTED} Or: ${guard.refusal.message}` : REJECTED);
		}
		if (page?.asksSecondFactor) throw refused(`The site asks for a second factor. ${USE_COOKIE}`);
		const cookies = context.cookies.all();
		if (cookies.length === 0 && !hasStorage) {
			throw refused(
				`The site began no session, so it probably rejected the password. ${CHECK_PASSWORD}`,
			);
		}
		const session = new Session(cookies, hasStorage ? stored : undefined);
		const looksIn =
			outcome.kind === 'failure'
				? session.latest.size > 0 && outcome.status !== 403 && !isLoginUrl(context.url)
				: !page?.linksToLogin;
		return { session, isConfirmed: hasNews && looksIn };
	}

	/** Reads the page, and follows it if it only refreshes to another. */
	private async land(outcome: Outcome): Promise<Landing> {
		if (outcome.kind !== 'download' || outcome.type.format !== 'html')
			return { outcome, page: null };
		const page = await this.read({ body: outcome.bytes, charset: outcome.type.charset });
		if (!page.refresh || page.asksPassword) return { outcome, page };
		const moved = { kind: 'redirect', status: 200, location: new URL(page.refresh) } as const;
		return await this.land(await this.tools.fetcher.fetch(this.context, {}, moved));
	}

	private async read(source: Pick<LoginPageTask, 'body' | 'charset'>): Promise<LoginPage> {
		const task = { ...source, url: this.context.url.href, selectors: this.login.selectors };
		return await this.tools.workers.run<LoginPage>(READ_PAGE, task, READ_MS);
	}

	private cookieText(): string {
		const pairs = this.context.cookies.all().map((cookie) => cookie.cookieString());
		return pairs.sort().join();
	}

	/** A fault that passes keeps its code. Any other must not pass for the page's own, such as a 404. */
	private failed(cause: Failure): Failure {
		const what =
			cause.code === 'not_found'
				? `It answered ${cause.status}. Check ${loginOptions.url.label}.`
				: cause.message;
		const message = `The login at ${shownUrl(this.login.url)} failed. ${what}`;
		if (cause.retryable || cause.code === 'private_address') return { ...cause, message };
		return failure({ code: 'login_required', message }, 401);
	}
}

function refused(why: string): PageError {
	return new PageError('login_required', why);
}
