import type { Element } from 'domhandler';
import { firstElement, isElement } from '../../page/tree';
import { choosePrice, isPayable } from '../../page/values/price-roles';
import type { ExtractionContext } from '../context';
import { shownPrices, type ShownPrice } from './shown-prices';
import { ShownText } from './shown-text';

export interface PricesIn {
	paid?: ShownPrice;
	original?: ShownPrice;
	all: ShownPrice[];
	/** Whether the element is a whole record, in which a stray number or a saving is not its price. */
	isRecord: boolean;
	text: string;
}

/** A record's two price fields read the same element one after the other. */
const latest = new WeakMap<ExtractionContext, [Element, PricesIn]>();

/** The price that an element shows, and the one that it replaced. */
export function pricesIn(element: Element, context: ExtractionContext): PricesIn {
	const [last, known] = latest.get(context) ?? [];
	if (last === element) return known!;
	const shown = new ShownText(element);
	const all = shownPrices(shown, context.priceContext(element));
	const isRecord = firstElement(element, ({ name }) => /^(h[1-6]|a|img|td)$/.test(name)) !== null;
	const chosen = choosePrice(all);
	const isSure = !isRecord || (chosen.paid && isPayable(chosen.paid));
	const found = { ...(isSure && chosen), all, isRecord, text: shown.text };
	latest.set(context, [element, found]);
	return found;
}

/** How far above a match the other prices of its offer may be. */
const MOST_STEPS = 4;

/** Of the elements that one selector matches, the one that holds the wanted price of the first one's offer. */
export function matchWithPrice(
	matches: Element[],
	wanted: 'paid' | 'original',
	context: ExtractionContext,
): Element {
	const [first, second] = matches;
	let box = first.parent;
	for (let steps = 1; isElement(box) && !holds(box, second); steps++) {
		box = steps < MOST_STEPS ? box.parent : null;
	}
	if (!isElement(box)) return first;
	const matchOf = ({ element }: ShownPrice): Element | undefined =>
		matches.findLast((match) => holds(match, element));
	if (wanted === 'original') return box;
	const { paid } = choosePrice(pricesIn(box, context).all.filter(matchOf));
	return (paid && matchOf(paid)) ?? first;
}

function holds(outer: Element, inner: Element['parent']): boolean {
	while (inner && inner !== outer) inner = inner.parent;
	return inner === outer;
}
