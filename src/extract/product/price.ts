import type { Element } from 'domhandler';
import type { Price } from '../../page/values/currency';
import { choosePrice, groupAmounts, isPayable } from '../../page/values/price-roles';
import type { ExtractionContext } from '../context';
import { namesOf } from '../names';
import { shownPrices, type ShownPrice } from '../price/shown-prices';
import type { Span } from '../price/shown-text';
import { bestOffer, type Offer } from '../structured/offers';
import type { StateProduct } from './state';
import type { ProductView } from './view';

export interface ProductPrice {
	price: number | null;
	currency: string | null;
	original_price: number | null;
}

/** The amounts that stand together somewhere on the page, and how much speaks for their being this product's. */
interface Candidate {
	paid: ShownPrice;
	original?: ShownPrice;
	/** From where it stands and what it is called. */
	evidence: number;
	/** Whether the page declares one of these amounts. */
	isDeclared: boolean;
}

/** What each sign adds to the evidence for a shown price. */
const EVIDENCE = {
	besideTitle: 2,
	named: 1,
	besideBuyButton: 0.6,
	repeated: 0.3,
	aside: -1,
	rate: -1,
	declared: 2,
	inState: 1,
};
/** Enough to stand for the price with nothing else to go by, and enough to overrule a declared price. */
const [SURE, OVERRULING] = [1.5, 2.2];

const BUY =
	/add.{0,4}(cart|bag|basket)|buy.?(now|button|btn|box)|in den warenkorb|ajouter au panier|añadir al? |aggiungi al|comprar|в корзину|do koszyka/i;

export function buyButtons({ shown }: ProductView): Array<[Element, Span]> {
	return [...shown.spans].filter(([element, { start, end }]) => {
		const isControl = /^(button|input|a)$/.test(element.name) && element.attribs.type !== 'hidden';
		return (
			isControl &&
			end - start < 60 &&
			BUY.test(`${shown.text.slice(start, end)} ${element.attribs.value} ${namesOf(element)}`)
		);
	});
}

const isSame = (shown: Price | null, amount: number | null): boolean =>
	shown !== null && amount !== null && Math.abs(shown.amount - amount) < 0.006;

/** Weighs what the page declares, what its state holds and what it shows. Where they disagree, what is shown wins. */
export function productPrice(
	context: ExtractionContext,
	view: ProductView,
	offers: Offer[],
	state: () => StateProduct | null,
): ProductPrice & { isClear?: boolean } {
	// A zero stands for "ask us".
	const priced = offers.filter(({ price }) => price);
	const declared = bestOffer(priced);
	const hints = context.priceContext(view.title);
	const currency = declared?.currency ?? hints.currency;
	const all = shownPrices(view.shown, { ...hints, currency }).map((price) =>
		settled(price, priced),
	);
	const candidates = findCandidates(all, view, priced);
	const isInState = ({ paid }: Candidate): boolean =>
		!declared && Boolean(state()?.amounts.some((amount) => isSame(paid.price, amount)));
	const total = (one: Candidate): number =>
		one.evidence +
		(one.isDeclared ? EVIDENCE.declared : 0) +
		(isInState(one) ? EVIDENCE.inState : 0);
	const [best] = candidates.sort((a, b) => total(b) - total(a));

	if (best?.paid.price && (best.isDeclared || total(best) >= (declared ? OVERRULING : SURE))) {
		const { amount, currency: shownCurrency } = best.paid.price;
		const offer = priced.find(({ price }) => isSame(best.paid.price, price));
		if (declared && !best.isDeclared) {
			context.warnings.push(
				`The page shows the price ${best.paid.text} but declares ${declared.price}. The one shown was taken.`,
			);
		}
		const original_price = best.original?.price?.amount ?? offer?.listPrice ?? null;
		return {
			price: amount,
			currency: shownCurrency ?? currency,
			original_price,
			isClear: total(best) >= OVERRULING,
		};
	}
	if (declared) return { price: declared.price, currency, original_price: declared.listPrice };
	const embedded = state();
	if (embedded?.price) return { ...embedded.price, currency: embedded.price.currency ?? currency };

	const doubt =
		best &&
		(best.paid.price
			? `It is not clear that ${best.paid.text} is this product's.`
			: `"${best.paid.text}" is ambiguous: set the Locale option.`);
	context.warnings.push(
		`The price is null. ${doubt ?? 'The page shows none for this product.'} If the page has one, name it with the Fields method.`,
	);
	return { price: null, currency: null, original_price: null };
}

/** "1.299" has two meanings, unless the page declares one of them. */
function settled(shown: ShownPrice, offers: Offer[]): ShownPrice {
	const digits = /(?<![\d.,])\d{1,3}[.,]\d{3}(?![\d.,])/.exec(shown.text)?.[0].replace(/\D/, '');
	const offer = digits && offers.find(({ price }) => price === Number(digits));
	return offer
		? {
				...shown,
				price: { amount: offer.price!, currency: shown.price?.currency ?? offer.currency },
			}
		: shown;
}

function findCandidates(all: ShownPrice[], view: ProductView, offers: Offer[]): Candidate[] {
	const buttons = buyButtons(view).filter(([button]) => !view.isOfAnother(button));
	const isDeclared = (shown: ShownPrice): boolean =>
		offers.some(({ price }) => isSame(shown.price, price));
	const own = all.filter(({ price, element }) => price?.amount !== 0 && !view.isOfAnother(element));
	const counts = new Map<unknown, number>();
	for (const { price } of all) counts.set(price?.amount, (counts.get(price?.amount) ?? 0) + 1);
	return groupAmounts(own).flatMap((group): Candidate[] => {
		let { paid, original } = choosePrice(group);
		// Of amounts that nothing tells apart, the declared one is meant.
		const meant = group.find(
			(one) => isDeclared(one) && !one.role && one.tax !== 'net' && (one.isNamed || !paid!.isNamed),
		);
		if (
			meant &&
			!isDeclared(paid!) &&
			paid!.role !== 'reduced' &&
			paid!.tax !== 'gross' &&
			meant !== original
		) {
			({ paid, original } = choosePrice(
				group.filter((one) => one === meant || one.role === 'former'),
			));
		}
		const isInTitle = paid?.role === 'mention' && view.nearness(paid) === 1;
		if (!paid || !(isPayable(paid) || isInTitle)) return [];
		const { start, element, isNamed, role } = paid;
		const evidence =
			EVIDENCE.besideTitle * view.nearness(paid) +
			(isNamed ? EVIDENCE.named : 0) +
			(buttons.some(([, span]) => span.start > start && span.start - start < 400)
				? EVIDENCE.besideBuyButton
				: 0) +
			(counts.get(paid.price?.amount)! > 1 ? EVIDENCE.repeated : 0) +
			(view.isAside(element) ? EVIDENCE.aside : 0) +
			(role === 'rate' ? EVIDENCE.rate : 0);
		// Shops also declare the price before a reduction, or without tax.
		const related = group.filter(
			(one) => one === paid || one === original || one.tax === 'net' || paid.tax === 'gross',
		);
		return [{ paid, original, evidence, isDeclared: related.some(isDeclared) }];
	});
}
