import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDemoSite } from '../support/examples';
import { PASSWORD, startMembersSite } from '../support/members-site';
import { makePdf } from '../support/pdf';

const cwd = mkdtempSync(join(tmpdir(), 'crawl4ai-cli-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const LOCAL = ['--allow-private-network', '--delay-ms', '0'];
const LIMITS = '# Limits\n\n12 requests per day.\n\nNo weekend support.\n';

const cli = (args, { input = '', env = {} } = {}) =>
	new Promise((done) => {
		const main = join(__dirname, '../../dist/src/cli/main.js');
		const options = { cwd, env: { ...process.env, ...env } };
		const finished = (error, out, err) => done({ code: error?.code ?? 0, out, err });
		execFile(process.execPath, [main, ...args], options, finished).stdin.end(input);
	});

let site;
beforeAll(async () => (site = await startDemoSite()));

test('a URL prints its main content, the whole page, its item or its chunks', async () => {
	const read = (...flags) => cli([site.url('/docs/limits.html'), ...LOCAL, ...flags]);
	expect(await read()).toEqual({ code: 0, out: LIMITS, err: '' });
	expect((await read('--format', 'raw', '--ignore-links')).out).toContain('Shop Your account');
	expect(JSON.parse((await read('--format=json')).out)).toMatchObject({
		status: 200,
		title: 'Limits',
	});
	expect(JSON.parse((await read('--format=chunks')).out)).toMatchObject({ headings: ['Limits'] });
});

test('files and standard input are read too', async () => {
	writeFileSync(join(cwd, 'a.pdf'), makePdf([[['Hello', 700]]]));
	const input = '<p>See <a href="b">this</a>.</p>';
	const { out } = await cli(['markdown', 'a.pdf', '-', '--url', 'example.com/a/'], { input });
	expect(out).toBe('Hello\n\nSee [this](https://example.com/a/b).\n');
});

test('a failed page is named, costs no other, and gives the exit code 1', async () => {
	const result = await cli([site.url('/account/'), site.url('/docs/limits.html'), ...LOCAL]);
	expect(result).toMatchObject({
		code: 1,
		out: expect.stringContaining(LIMITS),
		err: expect.stringContaining('robots_disallowed'),
	});
	expect((await cli([site.url('/account/'), '--no-respect-robots', ...LOCAL])).err).toContain(
		'not_found',
	);
});

test('a site is saved to a folder', async () => {
	const { code, out, err } = await cli(['site', site.url('/docs/'), 'saved', ...LOCAL]);
	expect([code, JSON.parse(out).stop_reason]).toEqual([0, 'finished']);
	expect(err).toMatch(/wiring.html: not_found[^]*4 saved in saved, 1 failed/);
	expect(readdirSync(join(cwd, 'saved'))).toHaveLength(4);
	expect(readFileSync(join(cwd, 'saved/127.0.0.1-docs-limits.md'), 'utf8')).toBe(LIMITS);
});

test('a search prints the best passage first, under its address', async () => {
	const args = ['search', site.url('/docs/'), 'How many requests per day?', ...LOCAL];
	const { code, out } = await cli(args);
	expect([code, out.split('\n')[0]]).toEqual([0, `<${site.url('/docs/limits.html')}>`]);
	const [line] = (await cli([...args, '--json'])).out.split('\n');
	expect(JSON.parse(line)).toMatchObject({ title: 'Limits', score: expect.any(Number) });
});

test('a schema file gives records, and so does no schema', async () => {
	const schema = {
		baseSelector: '.product',
		fields: [{ name: 'name', selector: 'h2', type: 'text' }],
	};
	writeFileSync(join(cwd, 'schema.json'), `\ufeff${JSON.stringify(schema)}`, 'utf16le');
	const first = async (...flags) =>
		JSON.parse((await cli(['extract', site.url('/shop.html'), ...LOCAL, ...flags])).out)[0];
	expect(await first('--schema', 'schema.json')).toEqual({ name: 'Controller' });
	expect(await first()).toMatchObject({ title: 'Controller' });
});

test('doctor says whether a browser renders', async () => {
	expect(await cli(['doctor'])).toMatchObject({
		code: 0,
		out: expect.stringMatching(/^Chromium .* renders pages/),
	});
	const env = { CRAWL4AI_BROWSER_PATH: join(cwd, 'no-browser') };
	expect(await cli(['doctor'], { env })).toMatchObject({
		code: 1,
		out: expect.stringContaining('CRAWL4AI_BROWSER_PATH'),
	});
});

test.each([
	[['--no-such-flag'], /Unknown option/],
	[['missing.html'], /no such file/],
	[['site', 'example.com'], /Usage: crawl4ai site URL FOLDER/],
	[['-', '--concurrency', '0'], /Concurrency: must be/],
])('%j is a mistake, with the exit code 2', async (args, message) => {
	expect(await cli(args)).toMatchObject({ code: 2, out: '', err: expect.stringMatching(message) });
});

test('the help lists the commands, and their flags with the defaults', async () => {
	expect(await cli(['--help'])).toMatchObject({
		code: 0,
		out: expect.stringContaining('site URL FOLDER'),
	});
	expect((await cli(['site', '--help'])).out).toContain('--delay-ms NUMBER  (default: 250)');
});

test('a form login takes its password from the environment', async () => {
	const members = await startMembersSite();
	const args = [
		members.url('/notes/1'),
		...LOCAL,
		'--login-url',
		members.login.url,
		'--login-username',
		'ann',
	];
	const { code, out } = await cli(args, { env: { CRAWL4AI_LOGIN_PASSWORD: PASSWORD } });
	expect([code, out]).toEqual([0, expect.stringContaining('# Note 1')]);
	expect(await cli(args)).toMatchObject({
		code: 2,
		err: expect.stringContaining('CRAWL4AI_LOGIN_PASSWORD'),
	});
});
