import type { Session } from '../cookies';
import type { Failure } from '../outcome';
import type { LoginSettings } from './settings';

/** A login that the site did not reject. */
export interface LoggedIn {
	session: Session;
	/** Whether it is known to have worked. Some sites answer a wrong password much as a right one. */
	isConfirmed: boolean;
}

/** Logs in. `isRenewal` says that other requests are waiting for their turn already. */
export type LogIn = (isRenewal: boolean) => Promise<LoggedIn | Failure>;

/** One execution's login: made when the first page needs it, and once more when its session ends. */
export class SharedLogin {
	/** Unset while a login is under way, and after one that failed. */
	current?: LoggedIn;
	private attempt?: Promise<LoggedIn | Failure>;
	private readonly renewedFor = new Set<string>();

	readonly url: URL;
	/** Equal for logins to one account. */
	readonly account: string;

	constructor(
		{ url, username }: LoginSettings,
		private readonly logIn: LogIn,
	) {
		this.url = url;
		this.account = `${url.origin} ${username}`;
	}

	/** Gives why the login failed, if it did. */
	async ensure(): Promise<Failure | null> {
		const outcome = await (this.attempt ??= this.start(false));
		return 'kind' in outcome ? outcome : null;
	}

	/** A page came with this session. */
	confirm(session?: Session): void {
		if (this.current && this.current.session === session) this.current.isConfirmed = true;
	}

	/**
	 * A page was refused to this session. Gives whether there is, or now will be, a newer one.
	 * A `forbidden` page may be closed to this user, so it does not use up the renewal for a login wall.
	 */
	renew(session: Session | undefined, { code: cause }: Failure): boolean {
		if (!session) return false;
		if (this.current?.session !== session) return true;
		const isSpent = this.renewedFor.has(cause) || this.renewedFor.has('login_required');
		// A password that may be wrong is not tried again, since that locks accounts.
		if (isSpent || !this.current.isConfirmed) return false;
		this.renewedFor.add(cause);
		this.attempt = this.start(true);
		return true;
	}

	private async start(isRenewal: boolean): Promise<LoggedIn | Failure> {
		this.current = undefined;
		const outcome = await this.logIn(isRenewal);
		if (!('kind' in outcome)) this.current = outcome;
		return outcome;
	}
}
