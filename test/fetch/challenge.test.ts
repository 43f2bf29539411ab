import { readOne } from '../support/crawler';
import { page, startSite } from '../support/site';

const serve = async (reply) => {
	const site = await startSite({ '/': reply });
	return { item: await readOne(site.url(), { render: 'never' }), asked: site.timesAsked('/') };
};

const WAITING = '<title>Just a moment...</title><h1>example.com</h1><p>Checking your browser.</p>';

test.each([
	['a waiting page', { status: 200, body: WAITING }],
	['the same with 403', { status: 403, body: WAITING }],
	['the same with 503', { status: 503, body: WAITING }],
	[
		'one in another language',
		{ body: '<title>Einen Moment…</title><script>window._cf_chl_opt={}</script>' },
	],
	[
		'a captcha frame',
		{ body: '<iframe src="https://geo.captcha-delivery.com/captcha/"></iframe>' },
	],
	[
		'a captcha form',
		{ body: '<title>Shop</title><p>Verify you are human.</p><div class="h-captcha"></div>' },
	],
	[
		"a vendor's wordy page",
		{
			status: 403,
			body: page('Pardon Our Interruption', `<p>${'There are a few reasons. '.repeat(25)}</p>`),
		},
	],
	[
		"one under the site's own title",
		{ body: page('shop.test', '<p>Checking your browser before accessing <b>shop.test</b>.</p>') },
	],
	['a header that says so', { status: 202, headers: { 'x-amzn-waf-action': 'challenge' } }],
])('%s is a bot challenge, and is not asked again', async (_name, reply) => {
	const { item, asked } = await serve(reply);
	expect(item).toMatchObject({
		error_code: 'bot_challenge',
		status: reply.status ?? 200,
		raw_markdown: '',
	});
	expect(asked).toBe(1);
});

test.each([
	[
		'an article about captchas',
		page(
			'Just a moment...',
			`<p>${'Sites ask you to verify you are human with a captcha. '.repeat(12)}</p>`,
		),
	],
	[
		'a note that quotes a challenge',
		page(
			'Why am I asked whether I am human?',
			'<p>Look for <code>_cf_chl_opt</code> or "Just a moment".</p>',
		),
	],
	[
		'a login with a captcha',
		page(
			'Log in',
			'<input type="password"><p>Verify you are human.</p><div class="h-captcha"></div>',
		),
	],
	[
		"a short page that allows a vendor's frames and loads its sensor",
		page(
			'Hours',
			'<meta http-equiv="content-security-policy" content="frame-src *.captcha-delivery.com"><script src="/_fs-ch-1/assets/script.js"></script><p>Open 9 to 5.</p>',
		),
	],
	[
		'a short contact form',
		page('Contact', '<form><p>Write to us.</p><div class="g-recaptcha"></div></form>'),
	],
	[
		'a short page with a bot score script',
		page(
			'Hours',
			'<p>Open 9 to 5.</p><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>',
		),
	],
])('%s is a page', async (_name, body) => {
	expect((await serve(body)).item.success).toBe(true);
});
