import type { IExecuteFunctions } from 'n8n-workflow';
import { PageError } from '../../src/errors';
import type { EgressPolicy } from '../../src/net/address-guard';

/** n8n's SSRF policy, which lets everything pass unless the operator turned it on. */
export function egressPolicy(node: IExecuteFunctions): EgressPolicy | undefined {
	// Older versions of n8n have no such policy.
	const filter = node.helpers.getSecureEgressFilter?.();
	if (!filter) return undefined;
	const lookup = filter.createSecureLookup();
	return {
		checkHost(url) {
			const verdict = attempt(() => filter.validateRedirectSync(url.href));
			if (verdict) throw blocked(url.hostname);
		},
		async checkResolved(url) {
			// A name that only the proxy can resolve is no reason to refuse.
			const result = await filter.validateUrl(url).catch(() => null);
			if (result && !result.ok && isBlock(result.error)) throw blocked(url.hostname);
		},
		lookup: (host, options, done) =>
			lookup(host, options, (error, ...found) =>
				done(error && isBlock(error) ? blocked(host) : error, ...found),
			),
	};
}

function attempt(check: () => void): unknown {
	try {
		return check();
	} catch (error) {
		return error;
	}
}

function isBlock(error: Error): boolean {
	return error.name.startsWith('SsrfBlocked');
}

function blocked(host: string): PageError {
	return new PageError(
		'private_address',
		`${host} is blocked by this n8n's SSRF protection, which no option of the node overrides. Ask its administrator to allow the address.`,
	);
}
