import { unescape } from 'node:querystring';
import { findAll } from 'domutils';
import { SettingError } from '../errors';
import type { MethodOptions } from '../options/extract';
import { findDates } from '../page/values/date';
import { findPrices } from '../page/values/price';
import type { ExtractionContext } from './context';
import { isObject } from './json';
import { APART, ShownText } from './price/shown-text';
import { compilePattern } from './regex';
import { checkPattern } from './schema/check';

type Kind = MethodOptions['patterns'][number];

export interface PatternsPlan {
	kinds: readonly Kind[];
	custom: Array<{ name: string; pattern: string }>;
}

/** Two finds with one `key` are the same thing, however each was written. */
interface Find {
	key: string;
	value: string;
	[detail: string]: unknown;
}

interface Finder {
	inText(text: string, context: ExtractionContext): Find[];
	inLink?(href: string, context: ExtractionContext): Find[];
}

const EMAIL =
	/(?<![\w.%+-]|\p{sc=Latin})[\w\p{sc=Latin}][\w\p{sc=Latin}.%+'-]{0,63}@(?:[\p{sc=Latin}\d-]{1,63}\.)+[a-z]{2,24}(?![a-z])/giu;
const FILE_NAME = /\.(png|jpe?g|gif|webp|avif|svg|css|js)$/i;
const PHONE =
	/(?<![\w+/#$€£=.-])(?:\(?\+\d{1,3}\)?[ .-]?)?(?:\d{1,4}[ .-]?)?(?:\(\d{1,5}\)[ .-]?)?\d{1,12}(?:(?: ?\/ ?|[ .‑–-])\d{2,8}){0,5}(?![\w%@]|[.,:-]\d)/g;
/** The shapes of North America and of Brazil, where no trunk prefix is written. */
const AMERICAN = /^((1[ .-]?)?(\(\d{3}\) ?|\d{3}[.‑–-])\d{3}|\(\d\d\) ?\d{4,5})[ .‑–-]\d{4}$/;
const PHONE_WORD = /(tel|phone|call|fax|mobil|whatsapp|tél|電話)\D{0,16}$/i;
const ADDRESS = /\b(?:https?:\/\/|www\.)[^\s<>"“”「」，。]{1,2048}/gi;

const emails = (text: string): Find[] =>
	(text.includes('@') ? (text.match(EMAIL) ?? []) : [])
		.filter((value) => !FILE_NAME.test(value))
		.map((value) => ({ key: value.toLowerCase(), value }));

/** The last nine digits are the same with and without the country code and the trunk prefix. */
const phone = (value: string): Find => ({ key: value.replace(/\D/g, '').slice(-9), value });

function phones(text: string): Find[] {
	return [...text.matchAll(PHONE)].flatMap(({ 0: value, index }) => {
		const digits = value.replace(/\D/g, '').length;
		if (digits < 7 || digits > 15) return [];
		if (/^\(?\+/.test(value) || AMERICAN.test(value)) return phone(value);
		if (/^(\d\d?([./-])\d\d?\2\d{4}|\d{4}([./-])\d\d\3\d\d)\b/.test(value)) return [];
		// Other runs of digits are order numbers and the like, unless they are dialled or called so.
		const hasTrunkPrefix = digits >= 9 && /^\(?0\d{1,4}\)?[ ./-]/.test(value);
		const isNamed = PHONE_WORD.test(text.slice(Math.max(0, index - 28), index));
		return hasTrunkPrefix || isNamed ? phone(value) : [];
	});
}

function addresses(text: string): Find[] {
	return (text.match(ADDRESS) ?? []).flatMap((written) => {
		const closers = written.includes('(') ? /(?<=\))\)?[.,;:!?]*$|[.,;:!?'\]]+$/ : /[.,;:!?'\])]+$/;
		const value = written.replace(closers, '');
		const key = URL.parse(value.replace(/^www\./i, 'https://$&'))?.href;
		return key ? { key, value } : [];
	});
}

/** What follows the scheme of a `mailto:` or `tel:` link. */
function target(href: string, scheme: string): string {
	if (!href.toLowerCase().startsWith(scheme)) return '';
	return unescape(href.slice(scheme.length).split('?')[0]).replace(/^\/\//, '').trim();
}

const finders: Record<Kind, Finder> = {
	email: { inText: emails, inLink: (href) => emails(target(href, 'mailto:')) },
	phone: {
		inText: phones,
		inLink: (href) => [phone(target(href, 'tel:'))].filter(({ key }) => key.length > 2),
	},
	url: {
		inText: addresses,
		inLink(href, { page }) {
			const value = href.startsWith('#') ? null : page.resolve(href);
			return value && /^https?:/.test(value) ? [{ key: value, value }] : [];
		},
	},
	date: {
		inText: (text, context) =>
			[...findDates(text, context.localeAt(null))].map(({ text: value, parsed }) => {
				const date = 'value' in parsed ? parsed.value : null;
				return { key: date ?? value, value, date };
			}),
	},
	price: {
		inText: (text, context) =>
			findPrices(text, context.priceContext(null)).map(({ start, end, parsed }) => {
				const value = text
					.slice(start, end)
					.replace(/(?<=\d)[⁰¹²³⁴-⁹]{2}/, (cents) => `.${cents.normalize('NFKC')}`);
				if (!('value' in parsed)) return { key: value, value, amount: null, currency: null };
				return { key: JSON.stringify(parsed.value), value, ...parsed.value };
			}),
	},
};

export function checkPatterns(kinds: readonly Kind[], rows: readonly unknown[]): PatternsPlan {
	const custom = rows.filter(isObject).map((row, index) => {
		const name = String(row.name ?? '').trim() || `pattern_${index + 1}`;
		const pattern = String(row.pattern ?? '');
		checkPattern(pattern, 0, `Custom Patterns, "${name}"`);
		return { name, pattern };
	});
	if (kinds.length + custom.length > 0) return { kinds, custom };
	throw new SettingError('Find', 'choose at least one thing to find, or add a custom pattern');
}

/** One record for each distinct find, grouped by label, in page order. */
export function extractPatterns(
	context: ExtractionContext,
	{ kinds, custom }: PatternsPlan,
): object[] {
	const { page } = context;
	const texts = page.blocks.map((block) => block.text);
	const links = findAll(({ name, attribs }) => name === 'a' && 'href' in attribs, page.tree);
	const records = new Map<string, object>();
	const keep = (label: string, finds: Find[]): void => {
		for (const { key, ...find } of finds) {
			const id = JSON.stringify([label, key]);
			if (!records.has(id)) records.set(id, { label, ...find });
		}
	};

	for (const kind of kinds) {
		const { inText, inLink } = finders[kind];
		const searched =
			kind === 'price'
				? page.roots.flatMap((root) => new ShownText(root, page.excluded).text.split(APART))
				: texts;
		for (const text of searched) keep(kind, inText(text, context));
		if (inLink) for (const { attribs } of links) keep(kind, inLink(attribs.href.trim(), context));
	}
	const whole = texts.join('\n');
	for (const { name, pattern } of custom) {
		context.running = `The pattern "${name}"`;
		const { regex, groups } = compilePattern(pattern, 'im');
		const names = [...groups].filter(([group]) => !/^\d/.test(group));
		for (const match of whole.matchAll(new RegExp(regex, `g${regex.flags}`))) {
			const named = Object.fromEntries(names.map(([group, at]) => [group, match[at] ?? null]));
			const find = { key: match[0], value: match[0], ...(names.length > 0 && { groups: named }) };
			if (match[0]) keep(name, [find]);
		}
	}

	const unsure = [...records.values()].filter((record) => Object.values(record).includes(null));
	const example = (unsure as Find[]).find(({ date, amount }) => date === null || amount === null);
	if (example)
		context.warnings.push(`"${example.value}" can be read in two ways. Set the Locale option.`);
	const labels = [...kinds, ...custom.map(({ name }) => name)];
	context.whyEmpty = `The page has nothing that matches: ${labels.join(', ')}. Try another page of the site, or look for something else under Find.`;
	return [...records.values()];
}
