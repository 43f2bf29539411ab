import { LRUCache } from 'lru-cache';

/** How a language and region write numbers and dates. */
export interface Locale {
	tag: string;
	language: string;
	/** The stated region, or else the language's most likely one. */
	region: string | undefined;
	decimalMark: string;
	/** Null for English with no region, which is written both ways. */
	dateOrder: 'dmy' | 'mdy' | 'ymd' | null;
}

const locales = new LRUCache<string, { locale: Locale | null }>({
	max: 200,
	memoMethod: (tag) => ({ locale: describe(tag) }),
});

/** Null when the tag names no known language. `de_DE` is read as `de-DE`. */
export function readLocale(tag: string | null | undefined): Locale | null {
	return tag ? locales.memo(tag).locale : null;
}

function describe(given: string): Locale | null {
	const tag = /^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?(?![a-z])/i.exec(
		given.trim().replaceAll('_', '-'),
	)?.[0];
	if (!tag || Intl.NumberFormat.supportedLocalesOf(tag).length === 0) return null;
	const stated = new Intl.Locale(tag);
	const order = new Intl.DateTimeFormat(tag, { calendar: 'gregory' })
		.formatToParts(0)
		.map(({ type }) => (['day', 'month', 'year'].includes(type) ? type[0] : ''))
		.join('');
	const known = (['dmy', 'mdy', 'ymd'] as const).find((candidate) => candidate === order);
	return {
		tag,
		language: stated.language,
		region: stated.maximize().region,
		decimalMark: new Intl.NumberFormat(tag, { numberingSystem: 'latn' }).format(1.5)[1],
		dateOrder: stated.language === 'en' && !stated.region ? null : (known ?? null),
	};
}
