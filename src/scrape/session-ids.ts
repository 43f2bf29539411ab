/** The parameters in which web frameworks carry a session. They never tell pages apart. */
const SESSION_PARAMETER = /^(phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=/i;

/** Java's `;jsessionid=…` and ASP.NET's `/(S(…))`. */
export const SESSION_IN_PATH = /;jsessionid=[^/;]*|\/\(S\([a-z\d]{24}\)\)/gi;

const LIKE_SESSION_NAME = String.raw`(?:sid|s|\w{0,20}sess\w{0,20}|token)=`;
const LIKE_TOKEN = String.raw`\b(?=[a-z]{0,64}\d)[a-z\d]{16,}\b`;
const POSSIBLE_SESSION = new RegExp(`[?&;]${LIKE_SESSION_NAME}[^&\\s]*|${LIKE_TOKEN}`, 'gi');
const LIKELY_SESSION = new RegExp(
	`^(?!s=|token=)${LIKE_SESSION_NAME}(?=.*[a-z])${LIKE_TOKEN}$`,
	'i',
);

/** For one `name=value` of a query. */
export function isSessionParameter(parameter: string): boolean {
	return SESSION_PARAMETER.test(parameter) || LIKELY_SESSION.test(parameter);
}

/** Drops all that may be a session ID, to compare addresses. Stored fingerprints depend on it. */
export function withoutPossibleSessions(addresses: string): string {
	return addresses.replace(POSSIBLE_SESSION, '');
}
