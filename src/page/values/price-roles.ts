// Which of the amounts that stand together is the price that a buyer pays.
import type { Price } from './currency';

/**
 * What an amount is. A `rate` is for a month, a kilogram or members only, a `mention` stands in a title or a
 * sentence, and an `extra` is a saving, a fee or a threshold.
 */
export type PriceRole = 'reduced' | 'regular' | 'rate' | 'mention' | 'extra' | 'former';

export interface PriceLabels {
	role?: PriceRole;
	tax?: 'net' | 'gross';
}

export interface Amount extends PriceLabels {
	/** Null when the digits have two meanings. */
	price: Price | null;
	/** The text since the amount before it. */
	gap: string;
	/** Whether the markup calls it a price. */
	isNamed?: boolean;
}

const before = (words: string): RegExp =>
	new RegExp(String.raw`(?<![\p{sc=Latin}\p{sc=Cyrillic}])(?:${words})[\s:：.*(]*$`, 'iu');
const after = (words: string): RegExp =>
	new RegExp(String.raw`^[\s*(]*(?:${words})(?![\p{L}:])`, 'iu');

const VAT = String.raw`(?:\d+\s?%\s)?(?:vat|tax(?:es)?|gst|mwst|ust|tva|iva|btw|dph|moms|mva|alv|kdv|áfa|ндс|pdv|pvn|pvm)`;
const NET = String.raw`(?:ex|exc|excl|excluding|exkl|ekskl|escl|without|before|plus|zzgl|ohne|hors|sin|sem|senza|más|bez|без|\+)[.\s]*${VAT}|${VAT}\.?\s(?:excl\p{L}*|esclusa|no incluido|hariç)|netto|net|ht|税抜き?|税別`;
const GROSS = String.raw`(?:inc|incl|including|inkl|with|mit|con|com|s|z|vč|včetně|с)[.\s]+${VAT}|${VAT}\.?\s(?:incl\p{L}*|dahil)|brutto|gross|ttc|税込み?`;
const SHIPPING =
	'shipping|delivery|postage|versand(?:kosten)?|livraison|env[ií]o|spedizione|frete|verzendkosten|dostawa|доставка';
const PERIOD_OR_UNIT = String.raw`mo|mth|month|monat|mois|mes|mese|mês|maand|wk|week|kg|(?:100 ?)?(?:g|ml)|l|lit(?:er|re)|oz|fl oz|lb|ounce|count|item|piece|unit|m²`;

const WORDS_BEFORE: Array<[RegExp, PriceRole]> = [
	[
		before(
			String.raw`was|[mr]s?rp|uvp|statt|vorher|bisher|avant|au lieu de|antes|anziché|pvpr?|adviesprijs|(?:original|old|previous|typical) price(?: was)?|previously|compare(?: at| to)?|prix (?:conseillé|initial|barré)|precio anterior|prezzo (?:consigliato|di listino)|старая цена|原[价價]|定価|参考価格`,
		),
		'former',
	],
	[
		before(
			String.raw`(?:you )?sav(?:e|ings?)(?: up to)?|spar(?:en|e|st)?|ersparnis|économisez|ahorras?|risparmia?|economize|bespaar|oszczędzasz|скидка|экономия|(?:discount|coupon|fee|(?<=^|\n)${VAT}):|(?<!(?:free|gratis|kostenloser|incl?\.?|inkl\.?) )(?:${SHIPPING})(?: (?:from|ab|dès|desde|da|od|от))?|over|above|under|spend|deposit|pfand|dont|\+`,
		),
		'extra',
	],
	[
		before(
			String.raw`(?:payments|instal+ments|raten|cuotas|parcelas|rate) (?:of|à|de|da)|\d\d? ?[x×](?: de)?|unit price|grundpreis|(?:members?|club)(?: price)?|used(?: from)?|1 ?(?:kg|l) ?=`,
		),
		'rate',
	],
	[
		before(
			String.raw`(?:reg(?:ular)?|list|retail)(?: price)?|normal(?:preis)?|prix normal|通常価格`,
		),
		'regular',
	],
	[
		before(
			String.raw`now|only|jetzt|nur|nu|ahora|agora|por|maintenant|(?:sale|special|our|current|deal|offer) price(?: is)?|sale`,
		),
		'reduced',
	],
];
const WORDS_AFTER: Array<[RegExp, PriceRole]> = [
	[
		after(
			`off|discount|rabatt|cashback|de (?:réduction|descuento|desconto)|(?:${SHIPPING})(?! (?:incl|inkl|free|grat))`,
		),
		'extra',
	],
	[
		after(
			String.raw`(?:/|per|a|pro|par|al|por)\s?(?:1 ?)?(?:${PERIOD_OR_UNIT})|monthly|mtl|used|for members|with (?:code|coupon)`,
		),
		'rate',
	],
];
const [NET_BEFORE, GROSS_BEFORE] = [NET, GROSS].map(before);
const [NET_AFTER, GROSS_AFTER] = [NET, GROSS].map(after);

/** What the words on either side of an amount say of it. */
export function labelsInWords(textBefore: string, textAfter: string): PriceLabels {
	const [lead, tail] = [textBefore.slice(-32), textAfter.slice(0, 32)];
	if (!/[\p{L}+]/u.test(lead + tail)) return {};
	const role = (WORDS_BEFORE.find(([words]) => words.test(lead)) ??
		WORDS_AFTER.find(([words]) => words.test(tail)))?.[1];
	if (NET_BEFORE.test(lead) || NET_AFTER.test(tail)) return { role, tax: 'net' };
	return { role, tax: GROSS_BEFORE.test(lead) || GROSS_AFTER.test(tail) ? 'gross' : undefined };
}

/** From what is most surely the price to what is least. The first two can be what a buyer pays. */
const RANKS = { reduced: 0, regular: 0, rate: 1, mention: 2, extra: 3, former: 4 };
const rankOf = ({ role }: Amount): number => (role ? RANKS[role] : 0);

export const isPayable = (amount: Amount): boolean => rankOf(amount) < 2;

/** Amounts with no more than a label between them belong to one offer. */
const LONGEST_LABEL = 40;
/** No country's tax adds more. */
const HIGHEST_TAX = 1.28;

export function groupAmounts<Found extends Amount>(amounts: Found[]): Found[][] {
	const groups: Found[][] = [];
	for (const amount of amounts) {
		if (groups.length === 0 || amount.gap.length > LONGEST_LABEL) groups.push([]);
		groups.at(-1)!.push(amount);
	}
	return groups;
}

const valueOf = ({ price }: Amount): number => price?.amount ?? NaN;

/** The price that a buyer pays, with tax and after any reduction, and the price before that reduction. */
export function choosePrice<Found extends Amount>(
	all: Found[],
): { paid?: Found; original?: Found } {
	if (all.length < 2) return { paid: all[0] };
	const order = (amount: Found): number =>
		rankOf(amount) * 2 + Number(!amount.isNamed && amount.role !== 'reduced');
	const lead = all.reduce((best, amount) => (order(amount) < order(best) ? amount : best));
	const group = groupAmounts(all)
		.find((amounts) => amounts.includes(lead))!
		.filter((one) => one === lead || one.price?.currency === lead.price?.currency);
	const rivals = withTax(group.filter((amount) => rankOf(amount) === rankOf(lead)));
	const first = rivals.includes(lead) ? lead : rivals[0];
	const next = rivals[rivals.indexOf(first) + 1];
	// Of two prices with nothing between them, a style sheet strikes out the higher.
	const isPair = next && rankOf(lead) === 0 && /^\s*$/.test(next.gap);
	const isReduction = (to?: Found): boolean =>
		to !== undefined && valueOf(to) < valueOf(first) && valueOf(to) > valueOf(first) / 20;
	const reduced = rivals.find(
		(one) => one.role === 'reduced' && (one.isNamed || !first.isNamed) && isReduction(one),
	);
	const paid =
		reduced ?? ((isPair || first.role === 'regular') && isReduction(next) ? next : first);

	const isHigher = (one: Found): boolean => valueOf(one) > valueOf(paid);
	const struck = withTax(group.filter((one) => one.role === 'former' && isHigher(one)));
	const passedOver = (one: Found): boolean =>
		one.role === 'regular' || paid.role === 'reduced' || (isPair && [first, next].includes(one));
	return { paid, original: struck[0] ?? rivals.find((one) => isHigher(one) && passedOver(one)) };
}

/** Leaves out each amount that is another one without its tax. The label between them may be either's. */
function withTax<Found extends Amount>(amounts: Found[]): Found[] {
	const isNetOf = (net: Found, gross: Found): boolean =>
		(net.tax === 'net' || (!net.tax && gross.tax === 'gross')) &&
		valueOf(gross) > valueOf(net) &&
		valueOf(gross) <= valueOf(net) * HIGHEST_TAX;
	return amounts.filter(
		(net, at) => !amounts.slice(Math.max(0, at - 2), at + 3).some((gross) => isNetOf(net, gross)),
	);
}
