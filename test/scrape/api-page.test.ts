import { readOne } from '../support/crawler';
import { startSite } from '../support/site';

const API = JSON.stringify({
	openapi: '3.0.0',
	info: { title: 'Shed API' },
	paths: { '/tools': { get: { description: 'Lists {all} "tools".' } } },
});
const typed = (type, body) => ({ headers: { 'content-type': type }, body });
const html = (body) => typed('text/html', `<title>Swagger UI</title>${body}`);
const script = (body) => typed('text/javascript', body);
const ROOT = '<div id="swagger-ui"></div>';

test.each([
	['an inline script', `${ROOT}<script>SwaggerUIBundle({ url: '/api.json' })</script>`, ''],
	['an attribute', '<redoc spec-url="../api.json"></redoc>', ''],
	[
		'its initializer',
		`${ROOT}<script src="swagger-initializer.js"></script>`,
		'SwaggerUIBundle({ url: "/api.json" })',
	],
	[
		'further settings',
		`${ROOT}<script src="swagger-initializer.js"></script>`,
		'SwaggerUIBundle({ url: "/sample.json", "configUrl": "/settings" })',
	],
	[
		'a script that holds it',
		`${ROOT}<script src="swagger-initializer.js"></script>`,
		`var options = { "swaggerDoc": ${API} };`,
	],
])('the API description is found through %s, with no browser', async (_, page, initializer) => {
	const site = await startSite({
		'/docs/': html(page),
		'/docs/swagger-initializer.js': script(initializer),
		'/settings': typed('application/json', '{"urls":[{"url":"/api.json"}]}'),
		'/api.json': typed('application/json', API),
	});
	expect(await readOne(site.url('/docs/'), { render: 'never' })).toMatchObject({
		success: true,
		final_url: site.url('/docs/'),
		title: 'Shed API',
		fit_markdown: '# Shed API\n\n## GET /tools\n\nLists {all} "tools".',
	});
});

test('the description is fetched by the same rules as a page, robots.txt included', async () => {
	const site = await startSite({
		'/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /api.json'),
		'/': html('<redoc spec-url="/api.json"></redoc>'),
		'/api.json': typed('application/json', API),
	});
	expect((await readOne(site.url('/'), { render: 'never' })).fit_markdown).not.toContain('/tools');
});

test('an article with an API viewer in it stays an article', async () => {
	const article = `<h1>Our API</h1>${'<p>Read this part first, since it says how to get a key for the calls.</p>'.repeat(20)}`;
	const site = await startSite({
		'/': html(`${article}<redoc spec-url="/api.json"></redoc>`),
		'/api.json': typed('application/json', API),
	});
	expect((await readOne(site.url('/'), { render: 'never' })).fit_markdown).toContain(
		'Read this part first',
	);
});
