import { readUrl, withoutPassword } from '../../src/net/url';

test.each([
	['example.com', 'https://example.com/'],
	['  www.example.com/A b?q=1 \n', 'https://www.example.com/A%20b?q=1'],
	['HTTPS://Example.COM/Path', 'https://example.com/Path'],
	['münchen.example/straße', 'https://xn--mnchen-3ya.example/stra%C3%9Fe'],
	['пример.рф', 'https://xn--e1afmkfd.xn--p1ai/'],
	['//example.com/a', 'https://example.com/a'],
	['http:/example.com', 'http://example.com/'],
	['<https://example.com/a>', 'https://example.com/a'],
	['"example.com"', 'https://example.com/'],
	['\ufeff\u00a0https://example.com/\u200b', 'https://example.com/'],
	['example.com:8443/a', 'https://example.com:8443/a'],
	['example.com:443', 'https://example.com/'],
	['127.0.0.1:40443/a', 'http://127.0.0.1:40443/a'],
	['wiki:8080', 'http://wiki:8080/'],
	['localhost/a', 'http://localhost/a'],
	['127.0.0.1', 'http://127.0.0.1/'],
	['[::1]:3000', 'http://[::1]:3000/'],
	['example.com/?to=https://example.org/', 'https://example.com/?to=https://example.org/'],
	['example.com/@name', 'https://example.com/@name'],
])('%j is read as %s', (typed, href) => {
	expect(readUrl(typed).href).toBe(href);
});

test.each([
	['', /empty/],
	['   ', /empty/],
	['undefined', /not a web address/],
	['N/A', /not a web address/],
	['3.14', /not a web address/],
	['/docs/intro.html', /not a web address/],
	['not a url', /not a web address/],
	['name@example.com', /not a web address/],
	['https://', /not a web address/],
	['https://example.com:99999', /not a web address/],
	['ftp://example.com', /http:\/\/ or https:\/\//],
	['file:///etc/hostname', /http:\/\/ or https:\/\//],
	['javascript:alert(1)', /http:\/\/ or https:\/\//],
	['https://a.example/x\nhttps://b.example', /several/],
	['https://a.example/x, https://b.example', /several/],
])('%j is refused with a reason', (typed, reason) => {
	expect(() => readUrl(typed)).toThrow(reason);
});

test.each([
	['https://me:p@ss@example.com/a@b', 'https://example.com/a@b'],
	[' https://token@example.com', ' https://example.com'],
	['me:pass@example.com/a', 'example.com/a'],
	['https://me:pa/ss@example.com/', 'https://example.com/'],
	['https://example.com:8080/a@b', 'https://example.com:8080/a@b'],
	['name@example.com', 'name@example.com'],
])('%j is shown as %j', (typed, shown) => {
	expect(withoutPassword(typed)).toBe(shown);
});

test('no password of a pasted list of addresses is shown', () => {
	expect(withoutPassword('http://a:p@a.test/\nhttps://b:q@b.test/')).toBe(
		'http://a.test/\nhttps://b.test/',
	);
});
