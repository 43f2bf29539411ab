import { readRobots } from '../../../src/fetch/robots/robots-rules';
import { fetchOptions } from '../../../src/options/fetch';

const OURS = fetchOptions.userAgent.default;
const FAMILY =
	'User-agent: *\nDisallow: /all\n\nUser-agent: Crawl4AI\nDisallow: /family\nCrawl-delay: 3\n';

test.each([
	[OURS, FAMILY, '/family', 3000],
	[OURS, `${FAMILY}\nUser-agent: N8N-Crawl4AI/1.0\nDisallow: /own`, '/own', 0],
	[
		OURS,
		'User-agent: *\nDisallow: /all\n\nUser-agent: crawl4ai-other\nDisallow: /family',
		'/all',
		0,
	],
	['DocsBot/1.0', FAMILY, '/all', 0],
])('%s reads %j as forbidding %s', (userAgent, file, forbidden, delayMs) => {
	const rules = readRobots('https://a.test', Buffer.from(file), userAgent);
	const paths = ['/all', '/family', '/own'].filter(
		(path) => !rules.allows(new URL(path, 'https://a.test')),
	);
	expect([paths, rules.crawlDelayMs]).toEqual([[forbidden], delayMs]);
});
