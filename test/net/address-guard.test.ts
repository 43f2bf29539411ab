import { lookup } from 'node:dns';
import { isPublicAddress, publicLookup, requirePublicHost } from '../../src/net/address-guard';
import { readOne } from '../support/crawler';
import { page, startSite } from '../support/site';

const PRIVATE = `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.255.0.1 169.254.169.254 172.16.0.1 172.31.255.255 192.0.0.1
	192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:a00:1
	::ffff:0:7f00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1 fc00::1 fd00:ec2::254 fe80::1 fec0::1 ff02::1`;
const PUBLIC = '1.1.1.1 100.128.0.1 172.32.0.1 ::ffff:1.1.1.1 64:ff9b::101:101 2606:4700::1';

test.each(PRIVATE.split(/\s+/))('%s is private', (address) => {
	expect(isPublicAddress(address)).toBe(false);
});

test.each(PUBLIC.split(' '))('%s is public', (address) => {
	expect(isPublicAddress(address)).toBe(true);
});

test.each([
	'localhost',
	'LOCALHOST.',
	'app.localhost',
	'2130706433',
	'0x7f.1',
	'017700000001',
	'[::ffff:7f00:1]',
])('the host %s is private on its face', (host) => {
	expect(() => requirePublicHost(new URL(`http://${host}/`))).toThrow('Allow Private Network');
});

test('of a name with both kinds of address, only the public ones are given to the socket', async () => {
	const found = ['10.0.0.1', '1.1.1.1'].map((address) => ({ address, family: 4 }));
	const guarded = publicLookup((_host, _options, done) => done(null, found));
	const given = await new Promise((done) =>
		guarded('both.test', { all: true }, (_error, list) => done(list)),
	);
	expect(given).toEqual([found[1]]);
});

describe('a name that resolves to loopback', () => {
	const policy = {
		checkHost() {},
		async checkResolved() {},
		lookup: (_host, options, done) => lookup('127.0.0.1', options, done),
	};

	test('is refused at the connection, with or without robots.txt, also after it was allowed', async () => {
		const site = await startSite({ '/': page('Intranet') });
		const url = `http://wiki.test:${site.port}/`;
		expect(await readOne(url, {}, { policy })).toMatchObject({ title: 'Intranet' });
		site.requests.length = 0;
		for (const respectRobots of [true, false]) {
			const item = await readOne(url, { allowPrivateNetwork: false, respectRobots }, { policy });
			expect(item).toMatchObject({ error_code: 'private_address', status: 0 });
		}
		expect(site.requests).toEqual([]);
	});
});
