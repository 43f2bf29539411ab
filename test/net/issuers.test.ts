import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PageError } from '../../src/errors';
import { readOne } from '../support/crawler';
import { describeWith } from '../support/proxies';
import { closeLater, page, startSite } from '../support/site';
import { readInProcess } from '../support/tls';

describeWith('openssl')('a server that leaves out its intermediate certificate', () => {
	const folder = mkdtempSync(join(tmpdir(), 'crawl4ai-chain-'));
	closeLater(() => rmSync(folder, { recursive: true }));
	const env = { NODE_EXTRA_CA_CERTS: join(folder, 'root') };
	let store;

	/** Makes a certificate, and offers it at the store under its name. */
	function issue(name, issuer, names = null) {
		const args = [
			`req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout ${name}.key -out ${name} -subj /CN=${name}`,
			`-addext basicConstraints=CA:${!names}`,
			names && `-addext subjectAltName=${names}`,
			issuer &&
				`-CA ${issuer} -CAkey ${issuer}.key -addext authorityInfoAccess=caIssuers;URI:${store.url(`/${issuer}`)}`,
		];
		execFileSync('openssl', args.filter(Boolean).join(' ').split(' '), {
			cwd: folder,
			stdio: 'ignore',
		});
		const [key, cert] = [`${name}.key`, name].map((file) => readFileSync(join(folder, file)));
		store.routes[`/${name}`] = { body: new X509Certificate(cert).raw };
		return { key, cert };
	}
	const siteOf = (issuer, names = 'IP:127.0.0.1') =>
		startSite({ '*': page('Hall') }, { tls: issue('site', issuer, names) });

	beforeAll(async () => {
		store = await startSite();
		for (const [name, issuer] of [
			['root'],
			['middle', 'root'],
			['lower', 'middle'],
			['lost', 'root'],
			['stranger'],
			['helper', 'stranger'],
		]) {
			issue(name, issuer);
		}
		delete store.routes['/lost'];
	});

	test.each(['middle', 'lower'])(
		'is read with what is fetched once, without the login: %s',
		async (issuer) => {
			const site = await siteOf(issuer);
			store.requests.length = 0;
			const { items } = await readInProcess(
				['/1', '/2', '/3'].map(site.url),
				{ cookies: 'a=b', respectRobots: false },
				env,
			);
			expect(items.map((item) => item.error_message ?? item.title)).toEqual(Array(3).fill('Hall'));
			expect(store.requests.map(({ path }) => path)).toEqual([
				...new Set([`/${issuer}`, '/middle']),
			]);
			expect(store.requests[0].headers.cookie).toBeUndefined();
		},
	);

	test.each([
		['cannot be fetched', 'lost', undefined, /incomplete certificate chain/],
		['is an unknown root', 'stranger', undefined, /NODE_EXTRA_CA_CERTS/],
		['leads to an unknown root', 'helper', undefined, /NODE_EXTRA_CA_CERTS/],
		['vouches for another host', 'middle', 'DNS:other.test', /ALTNAME/],
	])('gets no request when the issuer %s', async (_case, issuer, names, message) => {
		const site = await siteOf(issuer, names);
		const { items } = await readInProcess([site.url()], {}, env);
		expect(items).toMatchObject([
			{ error_code: 'tls', error_message: expect.stringMatching(message) },
		]);
		expect(site.requests).toEqual([]);
	});

	test('cannot have the issuer fetched from an address that the guard refuses', async () => {
		const site = await siteOf('middle');
		store.requests.length = 0;
		const checkHost = ({ port }) => {
			if (Number(port) === store.port) throw new PageError('private_address', 'Refused.');
		};
		expect((await readOne(site.url(), {}, { policy: { checkHost } })).error_code).toBe('tls');
		expect(store.requests).toEqual([]);
	});
});
