import fc from 'fast-check';
import { readDate } from '../../../src/page/values/date';
import { readLocale } from '../../../src/page/values/locale';
import { anyLocale, outcome } from './support';

const date = (text, tag?) => outcome(readDate(text, readLocale(tag)));

describe('dates', () => {
	test.each([
		['Posted 2024-03-05 by Ada', '2024-03-05'],
		['2024-03-05T14:30:00-05:00', '2024-03-05T14:30:00-05:00'],
		['2024-03-05T14:30:00.250Z', '2024-03-05T14:30:00.250Z'],
		['Tue, 05 Mar 2024 14:30:00 GMT', '2024-03-05T14:30:00Z'],
		['Tue, 05 Mar 2024 14:30:00 -0500', '2024-03-05T14:30:00-05:00'],
		['March 5th, 2024 at 3:30 pm', '2024-03-05T15:30:00'],
		['5 March 2024, 10:00-12:00', '2024-03-05T10:00:00'],
		['Sept. 5, 2024', '2024-09-05'],
		['5. März 2024', '2024-03-05'],
		['1er août 2024', '2024-08-01'],
		['5 de marzo de 2024', '2024-03-05'],
		['05-Mar-24', '2024-03-05'],
		['2024年3月5日', '2024-03-05'],
		['March 2024', '2024-03'],
		['25/03/2024', '2024-03-25'],
		['03/25/24', '2024-03-25'],
		['04.04.2024', '2024-04-04'],
		['03/04/2024', 'ambiguous'],
		['2023-02-29', 'unreadable'],
		['31 February 2024', 'unreadable'],
		['version 1.2.10', 'unreadable'],
		['3 days ago', 'unreadable'],
	])('%s reads as %s with no language', (text, expected) => expect(date(text)).toBe(expected));

	test('day and month follow a locale that has one order, and plain English has two', () => {
		const read = ['de', 'en-GB', 'en-US', 'en'].map((tag) => date('03/04/2024', tag));
		expect(read).toEqual(['2024-04-03', '2024-04-03', '2024-03-04', 'ambiguous']);
	});

	test('a date reads back from any locale’s spelling', () => {
		const days = fc.integer({ min: 0, max: 24_000 }).map((day) => new Date(day * 86_400_000));
		const styles = fc.constantFrom('short', 'medium', 'long', 'full');
		const readsBack = fc.property(days, anyLocale, styles, (day, tag, dateStyle) => {
			const text = day.toLocaleDateString(tag, { dateStyle, timeZone: 'UTC' });
			expect([text, date(text, tag)]).toEqual([text, day.toISOString().slice(0, 10)]);
		});
		fc.assert(readsBack, { seed: 1, numRuns: 500 });
	});
});

test.each([
	['March 5–7, 2024', 'en', '2024-03-05'],
	['5. bis 7. März 2024', 'de', '2024-03-05'],
	['Dec 30 - Jan 2, 2024', 'en', '2023-12-30'],
	['Part 2 - 5 March 2024', 'en', '2024-03-05'],
	['Issue 2 of May - 5 June 2024', 'en', '2024-06-05'],
	["Mar 5 '24", 'en', '2024-03-05'],
	['2024-Mar-05', 'en', '2024-03-05'],
	['Tue Mar 05 10:00:00 UTC 2024', 'en', '2024-03-05T10:00:00Z'],
	['Mar 5, 2024 at 3pm', 'en', '2024-03-05T15:00:00'],
	['5 fevrier 2024 à 14h30', 'fr', '2024-02-05T14:30:00'],
	['5. Jänner 2024', 'de-AT', '2024-01-05'],
	['2024. március 5.', 'hu', '2024-03-05'],
	['5 tháng 3, 2024', 'vi', '2024-03-05'],
	['5 มีนาคม 2567', 'th', '2024-03-05'],
])('the date in "%s" is read', (text, tag, expected) => {
	expect(date(text, tag)).toBe(expected);
});

test.each([
	['15/06/2567', 'th', '2024-06-15'],
	['15/06/2567', 'en-GB', 'unreadable'],
	['1403/03/26', 'fa', 'unreadable'],
	['14 October 1066', 'en', '1066-10-14'],
	['March 5, 2031 3:00 PM EST', 'en', '2031-03-05T15:00:00-05:00'],
	['July 5, 2031 3:00 PM ET', 'en', '2031-07-05T15:00:00-04:00'],
	['5 March 2031 15:00 GMT+2', 'en', '2031-03-05T15:00:00+02:00'],
	['5 March 2031 15:00 IST', 'en-IN', '2031-03-05T15:00:00+05:30'],
	['5 March 2031 15:00 IST', 'en', '2031-03-05'],
])('the calendar and the zone of "%s" in %s are not lost', (text, tag, expected) => {
	expect(date(text, tag)).toBe(expected);
});
