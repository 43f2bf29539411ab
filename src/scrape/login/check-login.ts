import { readLogin, type Login } from '../../fetch/login/settings';
import type { EgressPolicy } from '../../net/address-guard';
import { Crawler } from '../crawler';
import { checkOptions } from '../job';

const UNCLEAR =
	'The site did not reject the login, but gave no sign that it worked. Check Username and Password, and try a page that needs them.';

/** Logs in once and says how it went. The site may well be on the private network. */
export async function checkLogin(
	given: Partial<Login>,
	policy?: EgressPolicy,
): Promise<{ ok: boolean; message: string }> {
	const formLogin = readLogin(given);
	const options = checkOptions({ allowPrivateNetwork: true, maxRetries: 0, maxWaitSeconds: 10 });
	const crawler = new Crawler({ concurrency: 1, formLogin, policy });
	try {
		const login = crawler.credentials(formLogin.url, { options, text: 'none' }).login!;
		const failure = await login.ensure();
		const ok = login.current?.isConfirmed === true;
		return { ok, message: failure?.message ?? (ok ? 'The login works.' : UNCLEAR) };
	} finally {
		await crawler.close();
	}
}
