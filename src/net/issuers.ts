import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as tls from 'node:tls';
import { LRUCache } from 'lru-cache';

export const MAX_INTERMEDIATES = 3;

interface Completion {
	certificates: X509Certificate[];
	context: tls.SecureContext;
}

/**
 * Completes the chains of servers that leave out an intermediate certificate, as browsers do: from
 * the address in the certificate (RFC 5280, 4.2.2.1). The chain must still end in a trusted root.
 */
export class Issuers {
	private readonly completions = new LRUCache<string, Completion>({ max: 50 });
	private readonly downloads = new LRUCache<string, Promise<Buffer>>({ max: 50, ttl: 60_000 });

	/** The trusted roots with what was fetched for this host, if anything was. */
	contextFor(host: string): tls.SecureContext | undefined {
		return this.completions.get(host)?.context;
	}

	/** Fetches the issuer of `certificate`, and says whether a new handshake is worth trying. */
	async complete(
		host: string,
		certificate: X509Certificate,
		download: (url: URL) => Promise<Buffer>,
	): Promise<boolean> {
		const issuer = await this.issuerOf(certificate, download).catch(() => null);
		if (!issuer) return false;
		const known = this.completions.get(host)?.certificates ?? [];
		if (known.some(({ raw }) => raw.equals(issuer.raw))) return true;
		const certificates = [...known, issuer].slice(-MAX_INTERMEDIATES);
		const ca = [...trustedRoots(), ...certificates.map(String)];
		this.completions.set(host, { certificates, context: tls.createSecureContext({ ca }) });
		return true;
	}

	private async issuerOf(
		certificate: X509Certificate,
		download: (url: URL) => Promise<Buffer>,
	): Promise<X509Certificate | null> {
		const href = /^CA Issuers - URI:(http:\S+)$/m.exec(certificate.infoAccess ?? '')?.[1];
		if (!href) return null;
		if (!this.downloads.has(href)) this.downloads.set(href, download(new URL(href)));
		const issuer = new X509Certificate(new X509Certificate(await this.downloads.get(href)!).raw);
		const isIssuer = certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
		// OpenSSL trusts a certificate of its store only if it issued itself, so such a one never enters.
		return isIssuer && issuer.ca && !issuer.checkIssued(issuer) ? issuer : null;
	}
}

/** A context with certificates of its own has none of the default ones. Node lists those from 22.15 on. */
function trustedRoots(): readonly string[] {
	const { getCACertificates } = tls as { getCACertificates?: () => string[] };
	if (getCACertificates) return getCACertificates();
	try {
		return [...tls.rootCertificates, readFileSync(process.env.NODE_EXTRA_CA_CERTS ?? '', 'utf8')];
	} catch {
		return tls.rootCertificates;
	}
}
