import type { X509Certificate } from 'node:crypto';
import { PageError } from '../errors';
import { addressOf, type Proxy } from './proxy/proxy-list';

/** A failure that may be gone on the next attempt. */
export class RetryableError extends PageError {}

/** The server's chain stops short of a trusted root. `certificate` is the last that there is of it. */
export class MissingIssuerError extends Error {
	constructor(
		readonly code: string,
		readonly certificate: X509Certificate,
	) {
		super(code);
	}
}

/** The proxy itself cannot be used, whatever the site. */
export class DeadProxyError extends PageError {
	constructor(
		message: string,
		readonly reason: 'unreachable' | 'silent' | 'login' | 'denied' | 'spent' | 'not_a_proxy',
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
	if (/^HTTP 40[17]$/.test(answer)) return loginRefused(proxy);
	if (answer !== 'HTTP 402') return new ProxyRefusal(proxy, target, answer);
	return new DeadProxyError(
		`The proxy ${addressOf(proxy)} asks for payment (${answer}). Check its traffic allowance and subscription.`,
		'spent',
	);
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
	return /^(ECONNRESET|EPIPE)$/.test(errorCode(error));
}

const TLS_CODE = /CERT|^ERR_(TLS|SSL)_|^UNABLE_TO_|^EPROTO$|^INVALID_(CA|PURPOSE)$|^HOSTNAME_/;

/** Names the cause of an error from a socket, from the parser or from zlib. */
export function networkFault(error: unknown, url: URL): PageError {
	if (error instanceof PageError) return error;
	const code = errorCode(error);
	const retryable = (what: string): PageError =>
		new RetryableError('network', `${url.host} ${what}.`);
	if (error instanceof MissingIssuerError) {
		return new PageError(
			'tls',
			`${url.host} sends an incomplete certificate chain (${code}), and the missing intermediate certificate could not be fetched. Ask its owner to install the full chain. If a private authority issued it, set NODE_EXTRA_CA_CERTS where n8n runs.`,
		);
	}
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
		case 'ERR_HTTP_MALFORMED':
			return new PageError(
				'network',
				`${url.host} did not answer in valid HTTP. Check the address, its port, and http or https.`,
			);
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
