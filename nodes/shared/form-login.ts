import type { ICredentialsDecrypted, INodeCredentialTestResult } from 'n8n-workflow';

export const FORM_LOGIN_CREDENTIAL = 'crawl4aiFormLoginApi';

/** The credential's Test button. n8n gives a test neither a node's options nor its SSRF policy. */
export async function testFormLogin({
	data = {},
}: ICredentialsDecrypted): Promise<INodeCredentialTestResult> {
	const { checkLogin } =
		require('../../src/scrape/login/check-login.js') as typeof import('../../src/scrape/login/check-login.js');
	const { policyFromEnvironment } = require('./egress.js') as typeof import('./egress.js');
	try {
		const { ok, message } = await checkLogin(data, policyFromEnvironment(process.env));
		return { status: ok ? 'OK' : 'Error', message };
	} catch (error) {
		return { status: 'Error', message: (error as Error).message };
	}
}
