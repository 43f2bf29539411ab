import { PageError, SettingError } from '../../src/errors';
import { publicLookup, requirePublicHost, type EgressPolicy } from '../../src/net/address-guard';
import { bareHost } from '../../src/net/url';
import type { AccessContext } from './context';

/** n8n's SSRF policy, which lets everything pass unless the operator turned it on. */
export function egressPolicy(node: AccessContext): EgressPolicy | undefined {
	if (!node.helpers.getSecureEgressFilter) return policyFromEnvironment(process.env);
	const filter = node.helpers.getSecureEgressFilter();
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

/**
 * From 2.12 on, n8n had the policy for some time before it handed it to nodes. There, every private
 * address is refused, its allowlists notwithstanding, and a blocklist of the operator's own stops the node.
 */
export function policyFromEnvironment(env: NodeJS.ProcessEnv): EgressPolicy | undefined {
	// n8n reads each variable from a file too, when NAME_FILE is set.
	const isOtherThan = (usual: RegExp, name: string): boolean =>
		Boolean(env[`${name}_FILE`]) || !usual.test(env[name]?.trim() ?? '');
	if (!isOtherThan(/^(?:|false|0)$/i, 'N8N_SSRF_PROTECTION_ENABLED')) return undefined;
	const lists = ['N8N_SSRF_BLOCKED_IP_RANGES', 'N8N_SSRF_BLOCKED_HOSTNAMES'];
	const ownList = lists.find((name) => isOtherThan(/^(?:|default)$/i, name));
	if (ownList) {
		throw new SettingError(
			ownList,
			'this version of n8n does not let a community node apply it, so nothing was requested. Ask its administrator to update n8n.',
		);
	}
	const lookup = publicLookup(undefined, blocked);
	return {
		checkHost: (url) => requirePublicHost(url, blocked),
		checkResolved: (url) =>
			new Promise((pass, refuse) =>
				lookup(bareHost(url.hostname), {}, (error) =>
					error instanceof PageError ? refuse(error) : pass(),
				),
			),
		lookup,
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
