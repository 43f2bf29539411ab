import fc from 'fast-check';
import { readGateway, readProxyList } from '../../../src/net/proxy/proxy-list';

const short = ({ protocol, host, port, username, password }) =>
	[protocol, host, port, username, password].join('|');
const read = (text) => readProxyList(text).map(short);

test.each([
	['p.test:8080', 'http|p.test|8080||'],
	['HTTP://P.test:80/', 'http|p.test|80||'],
	['socks5://p.test:1080', 'socks5|p.test|1080||'],
	['socks5h://u:pw@p.test:1080', 'socks5|p.test|1080|u|pw'],
	['https://u@p.test:443', 'https|p.test|443|u|'],
	['u:pw@p.test:1', 'http|p.test|1|u|pw'],
	['u:1234@p.test:1', 'http|p.test|1|u|1234'],
	['p.test:1:u:pw', 'http|p.test|1|u|pw'],
	['p.test:1@u:pw', 'http|p.test|1|u|pw'],
	['socks5://p.test:1:u:pw', 'socks5|p.test|1|u|pw'],
	['p.test:1:u:p:w@#/%41', 'http|p.test|1|u|p:w@#/%41'],
	['p.test:1:me@mail.test:a,b c', 'http|p.test|1|me@mail.test|a,b c'],
	['http://u:p@ss:#/,x@p.test:1', 'http|p.test|1|u|p@ss:#/,x'],
	['http://u%40x:p%3Aw%@p.test:1', 'http|p.test|1|u@x|p:w%'],
	['[2001:db8::1]:3128', 'http|2001:db8::1|3128||'],
	['[::1]:3128:u:pw', 'http|::1|3128|u|pw'],
	['http://u:pw@[::1]:3128', 'http|::1|3128|u|pw'],
	['p.test\t1\tu\tpw', 'http|p.test|1|u|pw'],
	['p.test,1,u,pw', 'http|p.test|1|u|pw'],
	['"p.test:1",', 'http|p.test|1||'],
])('%j is one proxy', (text, proxy) => {
	expect(read(text)).toEqual([proxy]);
});

test.each(['\n', '\r\n', '\r', ',', ', ', ',\n', '; ', '\n\n# spare\n'])(
	'entries may be separated by %j',
	(gap) => {
		const list = ['a.test:1:u:pw', 'u:pw@b.test:2', 'socks5://c.test:3', '[::1]:4'].join(gap);
		expect(read(`\ufeff ${list}\n`)).toEqual([
			'http|a.test|1|u|pw',
			'http|b.test|2|u|pw',
			'socks5|c.test|3||',
			'http|::1|4||',
		]);
	},
);

test.each([
	['a.test:1\n\nb.test\n', 'line 3 is not a proxy'],
	['a.test:1\r\nb.test:70000:u:s3cret', 'line 2 has a port outside'],
	['socks4://u:s3cret@a.test:1', 'line 1 has a protocol other'],
	['a.test:1:s3cret', 'line 1 is not a proxy'],
	['a.test:1, b.test:0', 'line 1, entry 2, has a port'],
	['2001:db8::1:3128', 'line 1 is not a proxy'],
	[' \n', 'is empty'],
])('%j is refused by line, without quoting it', (text, message) => {
	expect(() => read(text)).toThrow(`Proxy List: ${message}`);
	expect(() => read(text)).not.toThrow('s3cret');
});

test('any password survives in a percent-encoded URL', () => {
	const survives = (password) =>
		readProxyList(`http://u:${encodeURIComponent(password)}@p.test:1\nq.test:2`)[0].password ===
		password;
	fc.assert(fc.property(fc.string({ unit: 'grapheme' }), survives), { seed: 4 });
});

test.each([
	[' p.test ', 'http|p.test|8080|u|pw'],
	['http://p.test/', 'http|p.test|8080|u|pw'],
	['socks5://p.test:1080', 'socks5|p.test|1080|u|pw'],
	['http://me:mine@p.test:1', 'http|p.test|1|me|mine'],
	['::1', 'http|::1|8080|u|pw'],
])('a gateway whose host is typed as %j is understood', (host, proxy) => {
	expect(
		short(readGateway({ protocol: 'http', host, port: 8080, username: 'u', password: 'pw' })),
	).toBe(proxy);
});

test.each([' ', 'a b ', 'a:', ', http://'])('a megabyte of %j is refused by its line', (piece) => {
	expect(() => readProxyList(`x${piece.repeat(1_000_000 / piece.length)}x`)).toThrow(/line 1/);
});

test.each([
	['me:secret:proxy.example.com:8080', 'me', 'secret', 'proxy.example.com'],
	['me:p@ss:word:203.0.113.5:8080', 'me', 'p@ss:word', '203.0.113.5'],
	['me@mail.example.com:secret:[2001:db8::1]:8080', 'me@mail.example.com', 'secret', '2001:db8::1'],
	['http://me:secret:squid:8080', 'me', 'secret', 'squid'],
	['john.doe:1234:proxy.example.com:8080', 'john.doe', '1234', 'proxy.example.com'],
	['me:99999:squid:8080', 'me', '99999', 'squid'],
	['proxy.example.com:8080:john.doe:1234', 'john.doe', '1234', 'proxy.example.com'],
	['squid:8080:john.doe:1234', 'john.doe', '1234', 'squid'],
])('%s has its login and its address told apart', (entry, username, password, host) => {
	const proxy = { protocol: 'http', host, port: 8080, username, password };
	expect(readProxyList(`${entry}\n${entry}, ${entry}`)).toEqual([proxy, proxy, proxy]);
});
