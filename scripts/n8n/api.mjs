export const OWNER_EMAIL = 'owner@example.com';

/** Logs in as the owner, whose account is made on first use, and gives the session's cookie. */
export async function logIn(url, password) {
	const { userManagement } = await restApi(url, '')('GET', '/settings');
	const [path, body] = userManagement.showSetupOnFirstLoad
		? ['/owner/setup', { email: OWNER_EMAIL, firstName: 'Demo', lastName: 'Owner', password }]
		: ['/login', { emailOrLdapLoginId: OWNER_EMAIL, password }];
	const response = await send(url, '', 'POST', path, body);
	return response.headers.getSetCookie()[0].split(';')[0];
}

/** Calls the API that the editor uses: `await rest('GET', '/workflows')`. */
export function restApi(url, cookie) {
	return async (method, path, body) =>
		(await (await send(url, cookie, method, path, body)).json()).data;
}

async function send(url, cookie, method, path, body) {
	const response = await fetch(`${url}/rest${path}`, {
		method,
		headers: { cookie, 'content-type': 'application/json' },
		body: JSON.stringify(body),
	});
	if (response.ok) return response;
	throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
}
