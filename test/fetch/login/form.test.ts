import { readLoginPage } from '../../../src/fetch/login/form';

const NONE = { usernameSelector: '', passwordSelector: '', submitSelector: '' };
const formOf = (body, selectors = {}) =>
	readLoginPage({
		body,
		url: 'https://example.com/a/login?x=1',
		selectors: { ...NONE, ...selectors },
	}).form;
const posted = (body, selectors = {}) =>
	formOf(body, selectors)
		.entries.map(([name, value]) => `${name}=${value.role ?? value}`)
		.join('&');

const FIELDS = '<input name="u"><input type="password" name="p">';

test('a form is posted as a browser would post it', () => {
	const html = `<form id="f" method="POST"><input type="hidden" name="t" value="a&amp;b">${FIELDS}
		<input type="checkbox" name="off"><input type="checkbox" name="on" checked><input name="no" disabled>
		<select name="realm"><option>A<option value="b" selected>B</select>
		<button name="cancel">Cancel</button><input type="submit" name="go" value="Log in"></form>
		<input type="hidden" form="f" name="outside" value="1">`;
	expect(posted(html)).toBe('t=a&b&u=username&p=password&on=on&realm=b&go=Log in&outside=1');
	expect(formOf(html)).toMatchObject({ action: 'https://example.com/a/login?x=1', scripts: null });
});

test('the login is told from a search, a registration and a trap for robots', () => {
	const html = `<form><input name="q"></form>
		<form method="post" action="/new"><input name="mail"><input type="password" name="a"><input type="password" name="b"></form>
		<form method="post" action="/register"><input name="mail"><input type="password" name="a"></form>
		<form method="post" action="in"><input name="konto"><input name="email" style="display:none"><input type="password" name="wort"></form>`;
	expect(posted(html)).toBe('konto=username&email=&wort=password');
	expect(formOf(html).action).toBe('https://example.com/a/in');
});

test('selectors choose the fields and the button', () => {
	const html = `<form method="post"><input name="who"><input name="firm" value="acme"><input name="pin">
		<button name="a">A</button><button name="b" formaction="/b">B</button></form>`;
	const selectors = {
		usernameSelector: '[name=who]',
		passwordSelector: '[name=pin]',
		submitSelector: '[name=b]',
	};
	expect(posted(html, selectors)).toBe('who=username&firm=acme&pin=password&b=');
	expect(formOf(html, selectors).action).toBe('https://example.com/b');
});

test.each([
	[`<form>${FIELDS}</form>`, 'needed'],
	[FIELDS, 'needed'],
	[`<form method="post" action="javascript:go()">${FIELDS}</form>`, 'needed'],
	['<form method="post"><input type="password"></form>', 'needed'],
	[`<form method="post" onsubmit="hash()">${FIELDS}</form>`, 'likely'],
	[`<form method="post"><input type="hidden" name="csrf">${FIELDS}</form>`, 'likely'],
])('scripts have a part in %s', (html, scripts) => {
	expect(formOf(html).scripts).toBe(scripts);
});
