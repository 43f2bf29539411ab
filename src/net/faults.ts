import { PageError } from '../errors';
import { addressOf, type Proxy } from './proxy/proxy-list';

/** A failure that may be gone on the next attempt. */
export class RetryableError extends PageError {}

/** The proxy itself cannot be used, whatever the site. */
export class DeadProxyError extends PageError {
	constructor(
		message: string,
		readonly reason: 'unreachable' | 'silent' | 'login' | 'denied',
	) {
		super('proxy', message);
	}
}

/** The proxy works, but did not reach the site. `answer` is its HTTP status or SOCKS reply. */
export class ProxyRefusal extends PageError {
	readonly isDenial: boolean;

	constructor(
		proxy: Proxy,
		target: string,
		readonly answer: string,
	) {
		super(
			'proxy',
			`The proxy ${addressOf(proxy)} could not connect to ${target} (${answer}). Check the address, and that the proxy may reach it.`,
		);
		this.isDenial = answer === 'HTTP 403' || answer === 'NotAllowed';
	}
}

/** What a proxy means by its answer. Some answer a wrong password with 401. */
export function refusalFault(proxy: Proxy, target: string, answer: string): PageError {
	return /^HTTP 40[17]$/.test(answer)
		? loginRefused(proxy)
		: new ProxyRefusal(proxy, target, answer);
}

export function loginRefused(proxy: Proxy): DeadProxyError {
	const what = proxy.username
		? 'rejected the user name or password'
		: 'needs a user name and password';
	return new DeadProxyError(
		`The proxy ${addressOf(proxy)} ${what}. Check the credential.`,
		'login',
	);
}

export function isRetryable(error: PageError): boolean {
	if (error instanceof DeadProxyError) return ['unreachable', 'silent'].includes(error.reason);
	return error instanceof ProxyRefusal ? !error.isDenial : error instanceof RetryableError;
}

export function isHangUp(error: unknown): boolean {
	return /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/.test(
		errorCode(error),
	);
}

const TLS_CODE = /CERT|^ERR_(TLS|SSL)_|^UNABLE_TO_|^EPROTO$|^INVALID_(CA|PURPOSE)$|^HOSTNAME_/;

/** Names the cause of an error from a socket, from undici or from zlib. */
export function networkFault(error: unknown, url: URL): PageError {
	if (error instanceof PageError) return error;
	const code = errorCode(error);
	const retryable = (what: string): PageError =>
		new RetryableError('network', `${url.host} ${what}.`);
	if (TLS_CODE.test(code)) {
		return new PageError(
			'tls',
			`No secure connection to ${url.host} could be made (${code}). Check the address. For a private certificate authority, set NODE_EXTRA_CA_CERTS where n8n runs.`,
		);
	}
	if (/^Z_|^ERR__ERROR_|^ERR_BROTLI/.test(code)) {
		return retryable('sent a damaged or incomplete page. Try again later');
	}
	if (isHangUp(error)) {
		return retryable('closed the connection before the page was complete. Try again later');
	}
	switch (code) {
		case 'ENOTFOUND':
			return new PageError('network', `There is no host named ${url.hostname}. Check the address.`);
		case 'EAI_AGAIN':
			return retryable("could not be looked up. Check the address and this machine's DNS");
		case 'ECONNREFUSED':
			return retryable('refused the connection. Check the address and port');
		case 'ETIMEDOUT':
			return new RetryableError('timeout', `${url.host} did not answer. Try again later.`);
		default:
			return retryable(`could not be read (${code}). Check the address, or try again later`);
	}
}

export function errorCode(error: unknown): string {
	const { code, name } = error as NodeJS.ErrnoException;
	return typeof code === 'string' ? code : name;
}
