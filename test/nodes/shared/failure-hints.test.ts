import { runNode } from '../../support/engine';
import { linking } from '../../site/support';
import { page, startSite } from '../../support/site';
import { LOCAL } from '../../support/workflow';

const hintsOf = (run) =>
	run
		.hints('Node')
		.map(({ message }) => message.replaceAll('&quot;', '"').replaceAll('&apos;', "'"));
const pointer = expect.stringContaining('turn on "Split Output by Outcome"');

test.each([
	['crawl4aiMarkdown', {}, { onError: 'continueErrorOutput' }, [pointer]],
	['crawl4aiMarkdown', { output: 'chunks' }, { retryOnFail: true }, [pointer]],
	['extractJson', { output: 'records' }, { onError: 'continueErrorOutput' }, pointer],
])('%s %j with %j points a failed page to the split', async (type, more, settings, warnings) => {
	const url = (await startSite({ '/': 404 })).url();
	const run = await runNode(type, { url, options: LOCAL, ...more }, settings);
	expect(run.json('Node')).toMatchObject([{ status: 404, warnings }]);
	expect(hintsOf(run)).toEqual([expect.stringMatching(/^One page could not be read/), pointer]);

	const split = await runNode(
		type,
		{ url, options: { ...LOCAL, splitByOutcome: true }, ...more },
		settings,
	);
	expect(hintsOf(split)).toHaveLength(1);
});

test('a page on which nothing matched is not said to be unreadable', async () => {
	const run = await runNode('extractJson', {
		source: 'html',
		html: page('Hours'),
		method: 'tables',
	});
	expect(hintsOf(run)).toEqual([
		expect.stringMatching(/^One page was read, but nothing on it matched/),
	]);
});

test.each([
	[
		{ output: 'chunks', options: { ...LOCAL, extraFields: ['html'] } },
		/Extra Fields.*error output.*1 URL failed/,
	],
	[{ trackChanges: true }, /Known Pages has no rows/],
	[{ output: 'search', searchQuery: 'zebra' }, /No passage of 1 page matches/],
	[{ options: { ...LOCAL, maxDepth: 0 } }, /raise "Max Depth"/],
])('all that the banners of Crawl Site say with %j is in its Summary', async (parameters, said) => {
	const url = (await startSite({ '/': linking('Index', 'gone'), '/gone': 404 })).url();
	const run = await runNode(
		'crawlSite',
		{ url, options: LOCAL, ...parameters },
		{ onError: 'continueErrorOutput' },
	);
	const [{ message, warnings }] = run.json('Node', 1);
	expect(hintsOf(run).join(' ')).toMatch(said);
	expect([message, ...warnings]).toEqual(expect.arrayContaining(hintsOf(run)));
});
