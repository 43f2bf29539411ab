import { isActionLink } from '../../../src/site/frontier/action-links';
import { page, startSite } from '../../support/site';
import { crawl, linking, redirect, sitemap, startTable } from '../support';

const acts = (href, text, hasLogin) =>
	isActionLink(new URL(href, 'https://a.test'), text, hasLogin);

test.each([
	['/logout'],
	['/api/auth/signout'],
	['/wp-login.php?action=logout&_wpnonce=ab12'],
	['/index.php?title=Special:UserLogout&returnto=Main'],
	['/index.php/Special:UserLogout'],
	['/index.php?option=com_users&task=user.logout'],
	['/ucp.php?mode=logout&sid=1'],
	['/login/logout.php?sesskey=x'],
	['/konto/abmelden'],
	['/s/9', 'Se déconnecter'],
	['/exit', 'Log out (robin)'],
	['/posts/12/delete'],
	['/delete.php?id=4'],
	['/account/delete'],
	['/issues/12/watch', '', true],
	['/index.php?title=A&action=watch'],
	['/list?do=deleteItem&id=3'],
	['/unsubscribe/abc'],
	['/shop/?add-to-cart=7'],
	['/cart/add/7'],
	['/p/7/buy', 'Add to cart'],
	['/posts/spring/x', 'Delete', true],
	['/help/account/leave', 'Log out', true],
	['/logout.html', 'Sign out', true],
])('%s acts', (href, text = '', hasLogin = false) => {
	expect(acts(href, text, hasLogin)).toBe(true);
});

test.each([
	['/docs/api/logout', 'Logout', true],
	['/sql-delete.html', 'DELETE', true],
	['/Web/JavaScript/Map/delete', 'delete()', true],
	['/commands/del', 'DEL'],
	['/v2/remove', 'Remove'],
	['/blog/how-to-unsubscribe', 'How to unsubscribe'],
	['/index.php?title=Delete'],
	['/search?q=logout'],
	['/index.php?title=A&action=history'],
	['/watch?v=abc123', 'A talk'],
	['/watch/4711', 'A talk', true],
	['/films/12/watch', 'A film'],
	['/cart', 'Cart'],
	['/policies/opt-out/', 'Your privacy choices'],
])('%s is a page', (href, text = '', hasLogin = false) => {
	expect(acts(href, text, hasLogin)).toBe(false);
});

test('a link that acts is never requested: not in an audit, and not through a redirect', async () => {
	const marked =
		'<a href="/r/1" data-method="delete">x</a><a href="/r/2" onclick="return confirm(1)">x</a>';
	const site = await startSite({
		'/': linking('Home', '/logout', '/leave', '/a') + marked,
		'/leave': redirect('/logout', 302),
		'/a': linking('A', '/r/2'),
		'/sitemap.xml': sitemap('/unsubscribe'),
		'/unsubscribe': page('How to leave our list'),
	});
	const { paths, summary } = await crawl(site.url(), { checkAllLinks: true });
	expect(paths).toEqual(['/', '/a', '/unsubscribe']);
	expect(summary.skipped.action.count).toBe(3);
	expect(['/logout', '/r/1', '/r/2'].map(site.timesAsked)).toEqual([0, 0, 0]);
});

test('a record is read although a script deletes it by the same address', async () => {
	const destroy = (href) => `<a href="${href}" data-method="delete" data-confirm="Sure?">x</a>`;
	const site = await startSite({
		'/': linking('Home', '/r/1') + destroy('/r/1') + destroy('/r/2'),
		'/r/1': linking('One', '/r/2'),
		'/r/2': page('Two'),
	});
	expect((await crawl(site.url())).paths).toEqual(['/', '/r/1', '/r/2']);
});

test('with a login, neither a sitemap nor the redirect of a known page leads to a logout', async () => {
	const site = await startSite({
		'/': linking('Home', '/a'),
		'/sitemap.xml': sitemap('/logout'),
		'*': ({ url }) => page(url),
	});
	const { night } = startTable(site.url());
	await night({ cookies: 'session=1' });
	site.routes['/a'] = redirect('/signout', 302);
	await night({ cookies: 'session=1' });
	expect(['/logout', '/signout'].map(site.timesAsked)).toEqual([0, 0]);
});
