import type { Element } from 'domhandler';
import { textOf } from '../../page/text';
import { isElement } from '../../page/tree';
import type { Price, PriceContext } from '../../page/values/currency';
import type { Parsed } from '../../page/values/parsed';
import { findPrices, isFree, readPrice, type WrittenPrice } from '../../page/values/price';
import { labelsInWords, type Amount, type PriceLabels } from '../../page/values/price-roles';
import { labelsInMarkup, namesPrice } from './markup-labels';
import { APART, ShownText, type Span } from './shown-text';

export interface ShownPrice extends Amount, Span {
	/** As the page has it. */
	text: string;
	parsed: Parsed<Price>;
	/** The innermost element that holds it. */
	element: Element;
}

/** An element with more text than this around its amounts is named for something else. */
const LONGEST_BOX = 60;
/** With more letters than this on its line, an amount stands in a sentence. */
const LONGEST_CAPTION = 40;
const PRICE_CAPTION =
	/(?:^|\n|\s)(price|preis|prix|pre[cç]i?o|prezzo|prijs|cena|pris|цена|価格|价格)\s?[:：]\s*$/i;

/** Every amount that a reader sees in the text, each with what its words and its markup say of it. */
export function shownPrices(shown: ShownText, context: PriceContext): ShownPrice[] {
	const signed = signedPrices(shown.text, context);
	const written = signed.length > 0 ? signed : unsignedPrices(shown, context);
	const prices = written.map((found, at) =>
		describe(found, written[at - 1], written[at + 1], shown),
	);
	labelBySharedBoxes(prices, shown);
	return prices;
}

function signedPrices(text: string, context: PriceContext): WrittenPrice[] {
	const found: WrittenPrice[] = [];
	let index = 0;
	for (const line of text.split('\n')) {
		for (const { start, end, parsed } of /\d/.test(line) ? findPrices(line, context) : [])
			found.push({ start: start + index, end: end + index, parsed });
		index += line.length + 1;
	}
	return found;
}

/** Where the currency is a picture or is not known here, only the markup tells a price from another number. */
function unsignedPrices(shown: ShownText, context: PriceContext): WrittenPrice[] {
	const found: WrittenPrice[] = [];
	for (const [element, { start, end }] of shown.spans) {
		const text = end - start < LONGEST_CAPTION ? shown.text.slice(start, end).trimStart() : '';
		if (!text || start < (found.at(-1)?.end ?? 0)) continue;
		const { parent } = element;
		const isNamed = namesPrice(element) || (isElement(parent) && namesPrice(parent));
		const parsed = (isNamed || isFree(text)) && readPrice(text, context);
		if (parsed && ('value' in parsed || parsed.failure === 'ambiguous')) {
			found.push({ start: end - text.length, end, parsed });
		}
	}
	return found;
}

function describe(
	{ start, end, parsed }: WrittenPrice,
	previous: Span | undefined,
	next: Span | undefined,
	shown: ShownText,
): ShownPrice {
	const { text, spans } = shown;
	const element = shown.elementAt({ start, end });
	const [from, to] = [previous?.end ?? 0, next?.start ?? text.length];
	let labels: PriceLabels = {};
	let isNamed = false;
	let own: Span = { start, end };
	let isInTitle = false;
	let cell: Element | undefined;
	for (let up = element, span; (span = spans.get(up)); up = up.parent as Element) {
		const isSmall = span.end - span.start < end - start + LONGEST_BOX;
		const isOwn = isSmall && span.start >= from && span.end <= to;
		if (isOwn) own = span;
		if (isOwn || /^(del|s|strike)$/.test(up.name)) labels = merged(labels, labelsInMarkup(up));
		isNamed ||= isSmall && namesPrice(up);
		isInTitle ||= /^h[1-6]$/.test(up.name);
		if (up.name === 'td') cell ??= up;
	}

	// Words in the amount's own box are its label. Between two amounts, they may be the other's.
	const [lead, tail] = [text.slice(from, start), text.slice(end, to)];
	const [before, after] = [lead.split(APART).at(-1)!, tail.split(APART, 1)[0]];
	const inBox = labelsInWords(
		text.slice(own.start, start).slice(-lead.length),
		text.slice(end, own.end),
	);
	const inLine = labelsInWords(before.trim() ? before : captionIn(lead, previous), after);
	const inHeader = cell ? labelsInWords(headerOf(cell), '') : {};
	const below: PriceLabels = {
		tax: after ? undefined : labelsInWords('', tail.split(APART, 2)[1] ?? '').tax,
	};
	const words = [inBox, inLine, inHeader, below].reduce(merged);
	// "Sale" and "Regular price" also stand before a price that is struck out.
	labels =
		words.role === 'reduced' || words.role === 'regular'
			? merged(labels, words)
			: merged(words, labels);

	isNamed ||= PRICE_CAPTION.test(lead.slice(-16));
	const price = 'value' in parsed ? parsed.value : null;
	const letters = (before + after).replace(/\P{L}/gu, '').length;
	if (price && price.amount < 0) labels.role ??= 'extra';
	if (!isNamed && letters > (isInTitle ? 5 : LONGEST_CAPTION)) labels.role ??= 'mention';
	// The prices in two cells of a row are not an old and a new one.
	const gap =
		(cell && previous && spans.get(cell)!.start >= previous.end ? '¦' : '') +
		lead.replace(/\s+/g, ' ');
	return {
		start,
		end,
		text: text.slice(start, end),
		parsed,
		price,
		element,
		gap,
		isNamed,
		...labels,
	};
}

const merged = (first: PriceLabels, second: PriceLabels): PriceLabels => ({
	role: first.role ?? second.role,
	tax: first.tax ?? second.tax,
});

/** The line above an amount, if it is a caption: it ends in a colon, or follows no other amount. */
function captionIn(lead: string, previous: Span | undefined): string {
	const lines = lead.trimEnd().split(APART);
	const line = lines.at(-1)!;
	const isCaption = /[:：]$/.test(line) || (line.length < 16 && (lines.length > 1 || !previous));
	return isCaption && !/^free|gratis/i.test(line) ? line : '';
}

function headerOf(cell: Element): string {
	const row = cell.parent as Element;
	const section = row.parent?.parent?.children.find(
		(one) => isElement(one) && /^t(head|body)$/.test(one.name),
	);
	const top = (section as Element | undefined)?.children.find(isElement);
	const header = top?.children.filter(isElement)[row.children.filter(isElement).indexOf(cell)];
	return header?.name === 'th' ? textOf(header).replace(/\)$/, '') : '';
}

/** A box of several amounts, such as an old price with and without tax, names those that have no role yet. */
function labelBySharedBoxes(prices: ShownPrice[], { spans }: ShownText): void {
	prices.forEach((first, at) => {
		for (let up = first.element, span; (span = spans.get(up)); up = up.parent as Element) {
			if (span.end - span.start > LONGEST_BOX * 2 || span.start < (prices[at - 1]?.end ?? 0))
				return;
			const { end } = span;
			const held = prices.slice(at, at + 4).filter((price) => price.end <= end);
			const role = held.length > 1 && labelsInMarkup(up).role;
			if (role && held.every((price) => !price.role)) for (const price of held) price.role = role;
		}
	});
}
