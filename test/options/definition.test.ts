import { checkOptions } from '../../src/scrape/job';

test('what is not set, or is left empty, takes its default', () => {
	expect(checkOptions({ concurrency: '', userAgent: ' ', delayMs: null })).toMatchObject({
		respectRobots: true,
		userAgent: expect.stringMatching(/^Mozilla\/5\.0 \(compatible; n8n-crawl4ai\/\d+\.\d+\.\d+\)$/),
		concurrency: 5,
		delayMs: 250,
		maxRetries: 2,
		timeoutMs: 30000,
		allowPrivateNetwork: false,
	});
});

test('numbers, flags, choices and lists are read from text, as expressions give them', () => {
	const given = {
		delayMs: ' 0 ',
		allowPrivateNetwork: 'false',
		thresholdType: 'Fixed',
		omitFields: 'links, raw_markdown',
	};
	expect(checkOptions(given)).toMatchObject({
		delayMs: 0,
		allowPrivateNetwork: false,
		thresholdType: 'fixed',
		omitFields: ['links', 'raw_markdown'],
	});
});

test.each([
	[{ concurrency: 0 }, 'Concurrency: must be a whole number from 1 to 100, not "0"'],
	[{ maxRetries: 1.5 }, 'Max Retries: must be a whole number'],
	[{ respectRobots: 'maybe' }, 'Respect Robots.txt: must be true or false'],
	[{ userAgent: ['a'] }, 'User Agent: must be a single value'],
	[{ userAgent: 'Bot\r\nX-Evil: 1' }, 'User Agent: holds a character'],
	[{ headers: 'Accept: */*\njust words' }, 'Headers: entry 2 must have the form name:value'],
	[{ headers: { 'X-Key': 'a\nb' } }, 'Headers: holds a character'],
	[{ headers: '{"a": ' }, 'Headers: starts with { but is not valid JSON'],
])('%j is an error that names the setting', (given, message) => {
	expect(() => checkOptions(given)).toThrow(message);
});
