import {
	jsonWithoutNoise,
	withoutNoise,
	withoutNoiseInSlices,
} from '../../../../src/site/changes/noise/noise';

/** `{old|new}` stands for the part that differs. */
const versions = (text) =>
	[1, 2].map((side) => text.replace(/\{([^{}|]*)\|([^{}|]*)\}/g, (...parts) => parts[side]));
const isSame = (text) => new Set(versions(text).map(withoutNoise)).size === 1;

describe('noise', () => {
	test.each([
		'Updated {3 hours|5 hours} ago',
		'Last updated {59 minutes|about an hour} ago.',
		'This page was last updated {2 days|1 week} ago by the docs team.',
		'Posted {just now|4 minutes ago}',
		'{3|4} hours ago by Ann',
		'Updated {today|yesterday}',
		'*Edited {yesterday|2 days ago}*',
		'By [Ann](https://x.example/ann) · {3h|1d} ago · 4 min read',
		'{1 day, 3 hours|2 days, 1 hour} ago',
		'The valve costs $24.90. Updated {3|4} hours ago.',
		'{120|131} points by ann [{3|4} hours ago](https://x.example/item?id=1) | hide',
		'| [README.md](https://x.example/r) | Fix a typo | {2|3} months ago |',
		'Zuletzt aktualisiert vor {einer Stunde|2 Tagen}',
		'Mis à jour il y a {3 heures|un jour}',
		'更新于 {3 小时|2 天}前',
		'{3時間|1日}前に更新',
		'{1,204|1,377} views',
		'{999|1,000} views',
		'{9.8K|10K} views · {2|3} days ago',
		'Views: {1204|1377}',
		'Replies: 4 Views: {10|12} Likes: {1|2}',
		'**{42|43}** votes',
		'{1 vote|2 votes}',
		'Rated 4.5 / 5 ({120|121} votes)',
		'Viewed {87|90} times',
		'This article has been viewed {1,087|1,090} times.',
		'{12|13}\n\nvotes\n\nHow do I water ferns?',
		'Price: $20\n\n{1,204|1,377} views',
		'| Topic | Replies | Views |\n| --- | --- | --- |\n| Ferns | 4 | {310|322} |',
		'{1.204|1.377} Aufrufe',
		'{1 204|1 377} vues',
		'Просмотров: {12|15}',
		'阅读 {1.2万|1.3万}',
		'조회수 {120|130}회',
		'![Valve](https://x.example/valve.jpg?v={1712|1713})',
		'![Valve](https://x.example/valve?w=300&{1712345678|1712349999})',
		'![](https://x.example/a.png?X-Amz-Date={20270101T|20270102T}&X-Amz-Signature={ab|cd})',
		'![](https://x.example/a.png?se={2027-01-01|2027-01-02}&sp=r&sig={ab|cd})',
		'![](https://x.example/logo.{3f2a9c1b|77aa01ce}.png)',
		'![](https://x.example/upload/v{1712345678|1712349999}/fern.jpg)',
		'[Download](https://x.example/get?file=manual.pdf&key={a81f3c|77b0e2})',
		'[Add](https://x.example/cart?add=7&_wpnonce={ab12|cd34})',
		'[Go](https://x.example/go?r={9f86d081884c7d659a2feaa0|60303ae22b998861bce3b28f})',
		'[Go](https://x.example/go?utm_campaign={monday|tuesday})',
	])('%s is no change', (text) => expect(isSame(text)).toBe(true));

	const LANGUAGES =
		'en de fr es pt it nl sv da nb fi pl cs sk ro hu ru uk bg el tr id vi th hi ar he zh zh-TW ja ko';
	test.each(LANGUAGES.split(' '))('an age in %s is no change, and a date or a wait is', (tag) => {
		const format = new Intl.RelativeTimeFormat(`${tag}-u-nu-latn`);
		const units = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
		const all = (sign) =>
			units.flatMap((unit) => [1, 2, 3, 5, 11, 21].map((n) => format.format(sign * n, unit)));
		const missed = all(-1).filter((age) => withoutNoise(age) !== withoutNoise('1 day ago'));
		expect(missed).toEqual([]);
		const dates = (['full', 'long', 'medium', 'short'] as const).map((dateStyle) =>
			new Intl.DateTimeFormat(tag, { dateStyle, timeStyle: 'short' }).format(1.8e12),
		);
		const price = new Intl.NumberFormat(tag, { style: 'currency', currency: 'EUR' }).format(1204);
		for (const fact of [...all(1), ...dates, price]) expect(withoutNoise(fact)).toBe(fact);
	});
});

describe('a fact', () => {
	test.each([
		'${24.90|19.90}',
		'Updated {2027-01-01|2027-01-02}',
		'Updated 3 hours ago: {12|11} in stock',
		'1,204 views · {24,90|19,90} €',
		'Delivery in {3|5} days',
		'Delivery: {today|tomorrow}',
		'We moved here {12|14} years ago.',
		'The fault began {2|3} hours ago, and we are working on it.',
		'## What we built {5|6} years ago',
		'Getriebe mit {Vor und|vor 3 h} Nachschaltgruppe sind in jeder Werkstatt zu haben',
		'**{2|3}**View frequently bought together',
		'[Map](https://x.example/map?place={%E9%9B%84%E5%AE%89%E6%96%B0|%E5%90%8C%E4%B9%89%E8%AF%8D})',
		'[Posts](https://x.example/posts?author={12|13})',
		'Previous: [Paying for the rides I took {8|9} years ago](https://x.example/a)',
		'- Il y a {2|3} ans de garantie',
		'The bill passed with {52|53} votes.',
		'Smith: {12,345|12,400} votes',
		'| Smith | {12,345|12,400} votes | 51% |',
		'| Party | Votes |\n| --- | --- |\n| Green | {310|322} |',
		'- {10,000|20,000} page views per month',
		'- Up to {7,512|9,512} views',
		'## Starter\n\n$9\n\n- {10k|25k} page views',
		'| Plan | Views | Price |\n| --- | --- | --- |\n| Pro | {1000|2000} | $5 |',
		'{100|200} shares',
		'Earn {500|600} points',
		'{12|13} reviews',
		'Stock\n\n{12|13}\n\nViews\n\n77',
		'The room has {2|3} views of the sea.',
		'キャンセルは{3|7}日前まで無料',
		'| {3|7}日前 | 50% |',
		'请提前{3|5}天前预订',
		'Rezervasyonu {3|5} gün önce iptal edin',
		'Lieferung vor {3|4} Uhr',
		'```\nposted {3|4} hours ago\n```',
		'Prints `{3|4} hours ago`',
		'[Watch](https://x.example/watch?v={dQw4w9WgXcQ|9bZkp7q19f0})',
		'[Topic](https://x.example/viewtopic.php?t={120|121})',
		'[Get](https://x.example/get?version={2.1|2.2})',
		'[Get](https://x.example/get?id={9f86d081884c7d659a2feaa0|60303ae22b998861bce3b28f})',
		'[Page](https://x.example/show?key={pricing|contact})',
		'[Book](https://x.example/book?from={2027-01-01|2027-02-01})',
		'[Prices](https://x.example/prices-{2026|2027}.pdf)',
		'![](https://x.example/{valve|pump}.jpg?v=1)',
		'![](https://x.example/image.php?id={5|6})',
		'![](https://x.example/menu-{20270101|20270108}.png)',
	])('%s is a change', (text) => expect(isSame(text)).toBe(false));
});

test("a record's texts lose their noise, and its numbers stay", () => {
	const record = (n, votes) => [
		{ seen: `${n} hours ago`, image: `https://x.example/a.png?v=${n}`, votes },
	];
	expect(jsonWithoutNoise(record(3, 1))).toBe(jsonWithoutNoise(record(4, 1)));
	expect(jsonWithoutNoise(record(3, 1))).not.toBe(jsonWithoutNoise(record(3, 2)));
});

test('a long text loses the same noise in slices, and other work goes on meanwhile', async () => {
	const text = 'Updated 3 hours ago\n\n```\n12 views\n```\n\nViews\n\n1,204\n\n'.repeat(3000);
	const other = jest.fn();
	setImmediate(other);
	const steady = await withoutNoiseInSlices(text);
	expect(other).toHaveBeenCalled();
	expect(steady).toBe(withoutNoise(text));
});
