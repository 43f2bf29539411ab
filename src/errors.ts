/** Why a page gave no result. Saved workflows branch on these names. */
export type ErrorCode =
	| 'invalid_url'
	| 'private_address'
	| 'robots_disallowed'
	| 'robots_unreachable'
	| 'rate_limited'
	| 'forbidden'
	| 'login_required'
	| 'not_found'
	| 'http_error'
	| 'bot_challenge'
	| 'network'
	| 'tls'
	| 'timeout'
	| 'proxy'
	| 'too_large'
	| 'output_limit'
	| 'too_many_redirects'
	| 'unsupported_type'
	| 'needs_browser'
	| 'content_missing'
	| 'no_match'
	| 'internal_error';

/** A cause, and a message that says what to do next. */
export interface Problem {
	code: ErrorCode;
	message: string;
}

/** A fault of one page, thrown from deep inside its processing. It becomes that page's result. */
export class PageError extends Error implements Problem {
	override readonly name = 'PageError';

	constructor(
		readonly code: ErrorCode,
		message: string,
	) {
		super(message);
	}
}

/** A fault of ours on one odd page must not cost the others. */
export function internalError(error: unknown): PageError {
	if (error instanceof PageError) return error;
	return new PageError(
		'internal_error',
		`The page could not be read because of a fault in this package (${(error as Error).message}). Please report it to its maintainers, with the page's address.`,
	);
}

/** A mistake in what the user set. The message starts with the setting's label. */
export class SettingError extends Error {
	override readonly name = 'SettingError';

	constructor(
		readonly setting: string,
		readonly reason: string,
	) {
		super(`${setting}: ${reason}`);
	}
}
