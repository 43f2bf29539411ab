import { PageError } from '../errors';
import { discardBody, readBody } from '../net/body';
import type { Reply } from '../net/exchange';
import { headerOf } from '../net/headers';
import {
	mediaTypeOf,
	sizeLimit,
	sniffed,
	tooLarge,
	unsupportedType,
	type MediaType,
} from '../page/formats';
import { isChallenge, MAX_CHALLENGE_BYTES } from './challenge';
import type { Outcome } from './outcome';
import { challengeFailure, statusFailure } from './status';

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** An error page that trickles in is not worth waiting for. */
const ERROR_BODY_MS = 1000;

/** Which bodies to download. By default: the formats that can become Markdown, up to their limits. */
export interface BodyLimits {
	/** The most bytes to take of this type, or null to refuse it unread. */
	limitFor(type: MediaType, url: URL): number | null;
	/** Whether a longer body is cut at the limit instead of refused. */
	truncate?: boolean;
}

export const pageLimits: BodyLimits = {
	limitFor: ({ format }) => (format === 'other' ? null : sizeLimit(format)),
};

/** Turns one response into an outcome. Throws a PageError for a body that cannot be had. */
export async function readResponse(
	reply: Reply,
	url: URL,
	bodyLimits: BodyLimits,
): Promise<Outcome> {
	const { status, headers } = reply;
	const declared = mediaTypeOf(headerOf(headers, 'content-type'), fileNameOf(reply, url));
	if (status >= 300) {
		const body = await glance(reply, url);
		const location = headerOf(headers, 'location');
		if (status === 304) return { kind: 'not_modified', status, headers };
		if (REDIRECTS.has(status) && location) {
			return { kind: 'redirect', status, location: readLocation(location, url) };
		}
		return isChallenge(headers, body) ? challengeFailure(status) : statusFailure(status, headers);
	}
	const { bytes, type } = await download(reply, url, declared, bodyLimits);
	if (isChallenge(headers, type.format === 'html' ? bytes : null)) return challengeFailure(status);
	return { kind: 'download', status, headers, type, bytes };
}

async function download(
	reply: Reply,
	url: URL,
	declared: MediaType,
	bodyLimits: BodyLimits,
): Promise<{ bytes: Buffer; type: MediaType }> {
	try {
		const limit = bodyLimits.limitFor(declared, url);
		if (limit === null) throw unsupportedType(declared);
		const length = Number(headerOf(reply.headers, 'content-length'));
		if (length > limit && !bodyLimits.truncate)
			throw declared.format === 'unknown' ? unsupportedType(declared) : tooLarge(limit);
		const isWanted = (start: Buffer): boolean =>
			bodyLimits.limitFor(sniffed(declared, start), url) !== null;
		const { bytes, overflowed } = await readBody(reply, url, limit, isWanted);
		const type = sniffed(declared, bytes);
		const ownLimit = bodyLimits.limitFor(type, url);
		if (ownLimit === null) throw unsupportedType(type);
		if ((overflowed || bytes.length > ownLimit) && !bodyLimits.truncate)
			throw tooLarge(Math.min(limit, ownLimit));
		return { bytes, type };
	} finally {
		discardBody(reply);
	}
}

/** The start of a body that is not the page. Reading a short one to its end keeps the connection. */
async function glance(reply: Reply, url: URL): Promise<Buffer | null> {
	const timer = setTimeout(() => discardBody(reply), ERROR_BODY_MS);
	const body = await readBody(reply, url, MAX_CHALLENGE_BYTES).catch(() => null);
	clearTimeout(timer);
	return body?.bytes ?? null;
}

function fileNameOf({ headers }: Reply, url: URL): string {
	const disposition = headerOf(headers, 'content-disposition') ?? '';
	return /filename\*?="?([^";]+)/i.exec(disposition)?.[1].trim() ?? url.pathname;
}

/** Servers send an address's bytes unescaped, which arrive here one character each. */
function readLocation(location: string, base: URL): URL {
	const escaped = location.replace(
		/[\x80-\xff]/g,
		(byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
	);
	const target = URL.parse(escaped, base.href);
	if (target) return target;
	throw new PageError(
		'invalid_url',
		'The page redirects to something that is not a web address. Open it in a browser to see where it leads.',
	);
}
