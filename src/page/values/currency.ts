import type { Locale } from './locale';

export interface Price {
	amount: number;
	/** An ISO 4217 code, or null when the page does not tell. */
	currency: string | null;
}

export interface PriceContext {
	locale: Locale | null;
	/** The currency that the page declares in its metadata. */
	currency: string | null;
}

/** What each sign can stand for. The first is assumed when the page gives no hint, unless it is "?". */
export const SIGNS = new Map(
	Object.entries({
		$: 'USD CAD AUD NZD MXN ARS CLP COP SGD HKD TWD UYU',
		'€': 'EUR',
		'£': 'GBP EGP',
		'¥': 'JPY CNY',
		'￥': 'JPY CNY',
		円: 'JPY',
		元: 'CNY TWD',
		'₹': 'INR',
		Rs: 'INR PKR LKR NPR',
		'₩': 'KRW',
		원: 'KRW',
		'₽': 'RUB',
		руб: 'RUB BYN',
		'₴': 'UAH',
		грн: 'UAH',
		'₺': 'TRY',
		TL: 'TRY',
		'₪': 'ILS',
		'₫': 'VND',
		đ: 'VND',
		'฿': 'THB',
		'₱': 'PHP',
		'₦': 'NGN',
		zł: 'PLN',
		Kč: 'CZK',
		Ft: 'HUF',
		lei: 'RON',
		лв: 'BGN',
		kr: '? SEK NOK DKK ISK',
		Kr: '? SEK NOK DKK ISK',
		Fr: 'CHF',
		Rp: 'IDR',
		RM: 'MYR',
		R$: 'BRL',
		US$: 'USD',
		'US $': 'USD',
		C$: 'CAD',
		CA$: 'CAD',
		A$: 'AUD',
		AU$: 'AUD',
		NZ$: 'NZD',
		HK$: 'HKD',
		S$: 'SGD',
		MX$: 'MXN',
		NT$: 'TWD',
		'S/': 'PEN',
		KSh: 'KES',
		Ksh: 'KES',
		'₸': 'KZT',
		'₾': 'GEL',
		'₼': 'AZN',
		'֏': 'AMD',
		'₵': 'GHS',
		'₡': 'CRC',
		'₲': 'PYG',
		'৳': 'BDT',
		'₨': 'PKR LKR NPR INR',
		บาท: 'THB',
		рублей: 'RUB',
		рубля: 'RUB',
		'د.ك': 'KWD',
		'ر.ق': 'QAR',
		'ש"ח': 'ILS',
		VNĐ: 'VND',
		DKr: 'DKK',
		Dhs: 'AED',
		yen: 'JPY',
		Lei: 'RON',
		'ر.س': 'SAR',
		'د.إ': 'AED',
		'ج.م': 'EGP',
		'F CFA': '? XOF XAF',
		FCFA: '? XOF XAF',
		eur: 'EUR',
		usd: 'USD',
		gbp: 'GBP',
		Euro: 'EUR',
		euro: 'EUR',
		euros: 'EUR',
		dollars: 'USD CAD AUD NZD',
	}).map(([sign, codes]) => [sign, codes.split(' ')]),
);

/** Marks that mean money only at home: R1 is also a model, and 20:- a range. */
const LOCAL_MARKS = new Map<string | undefined, [RegExp, string]>([
	['ZA', [/\bR ?\d/, 'ZAR']],
	['RU', [/\d ?р(?!\p{L})/u, 'RUB']],
	['RS', [/\d ?(din|дин)/i, 'RSD']],
	['SE', [/\d:[-–]/, 'SEK']],
	['NO', [/\d,[-–]/, 'NOK']],
	['DK', [/\d,[-–]/, 'DKK']],
]);

/** The currency of an amount that has none of the signs. */
export function unsignedCurrency(text: string, { locale, currency }: PriceContext): string | null {
	const [mark, code] = LOCAL_MARKS.get(locale?.region) ?? [];
	return currency ?? (mark?.test(text) ? code! : null);
}

/** The ISO 4217 code that a sign or a code stands for on this page. */
export function currencyOf(sign: string, { locale, currency }: PriceContext): string | null {
	const codes = SIGNS.get(sign) ?? [sign];
	// A currency's code starts with its country's.
	const local = codes.find((code) => code.slice(0, 2) === locale?.region);
	const chosen = codes.find((code) => code === currency) ?? local ?? codes[0];
	return chosen === '?' ? null : chosen;
}
