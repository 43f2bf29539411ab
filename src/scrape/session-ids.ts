/** The parameters in which web frameworks carry a session. They never tell pages apart. */
export const SESSION_PARAMETER =
	/^(phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=/i;

/** Java's `;jsessionid=…` and ASP.NET's `/(S(…))`. */
export const SESSION_IN_PATH = /;jsessionid=[^/;]*|\/\(S\([a-z\d]{24}\)\)/gi;

/** A parameter that is named like one, or a long run of letters and digits. */
const POSSIBLE_SESSION =
	/[?&;](?:sid|s|\w{0,20}sess\w{0,20}|token)=[^&\s]*|\b(?=[a-z]{0,64}\d)[a-z\d]{16,}\b/gi;

/** Drops all that may be a session ID, to compare addresses. Stored fingerprints depend on it. */
export function withoutPossibleSessions(addresses: string): string {
	return addresses.replace(POSSIBLE_SESSION, '');
}
