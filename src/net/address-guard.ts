import { lookup as systemLookup, type LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import * as ipaddr from 'ipaddr.js';
import { PageError } from '../errors';
import { fetchOptions } from '../options/fetch';
import { bareHost } from './url';

/** The operator's own rules for outgoing connections. They hold whatever a workflow allows. */
export interface EgressPolicy {
	/** Throws a PageError for a refused IP literal or name, without asking DNS. */
	checkHost(url: URL): void;
	/** The same with DNS, for a name that a proxy will resolve. */
	checkResolved(url: URL): Promise<void>;
	/** Fails with a PageError for a refused address. */
	lookup: LookupFunction;
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

/** Whether an IP address is on the public internet, in whichever form it is written. */
export function isPublicAddress(text: string): boolean {
	const address = ipaddr.process(text);
	if (address.kind() === 'ipv4') return address.range() === 'unicast';
	// On an IPv6-only network every IPv4 host has such an address (RFC 6052).
	if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join('.'));
	return address.match(GLOBAL_IPV6) && address.range() === 'unicast';
}

/** Refuses what is private on its face: an IP literal or a localhost name (RFC 6761). */
export function requirePublicHost(url: URL, refusal = privateAddress): void {
	const host = bareHost(url.hostname);
	const isPrivate = isIP(host)
		? !isPublicAddress(host)
		: /(^|\.)(localhost|localhost\.localdomain|ip6-localhost|ip6-loopback)\.*$/.test(host);
	if (isPrivate) throw refusal(host);
}

/** A DNS lookup that gives sockets public addresses only, so that a name cannot change its mind. */
export function publicLookup(
	lookup: LookupFunction = systemLookup,
	refusal = privateAddress,
): LookupFunction {
	return (host, options, done) => {
		lookup(host, { ...options, all: true }, (error, found) => {
			if (error) return done(error, []);
			const open = (found as LookupAddress[]).filter(({ address }) => isPublicAddress(address));
			if (open.length === 0) done(refusal(host), []);
			else if (options.all) done(null, open);
			else done(null, open[0].address, open[0].family);
		});
	};
}

function privateAddress(host: string): PageError {
	return new PageError(
		'private_address',
		`${host} is a private or local address. If you mean to read it, turn on the option "${fetchOptions.allowPrivateNetwork.label}" (allowPrivateNetwork).`,
	);
}
