import type { Element } from 'domhandler';
import { isElement } from '../../page/tree';
import type { ElementStats } from '../auto/element-stats';
import { kindOf } from '../auto/naming';
import type { ShownText, Span } from '../price/shown-text';

/** A card that offers another product has no more text than this. */
const LONGEST_CARD = 500;
const PICTURE = /\.(jpe?g|png|webp|gif|avif)(\?|$)/i;

/** What a page shows, seen from its product's title. */
export class ProductView {
	private readonly aroundTitle = new Set<unknown>();
	private readonly titles: Element[];
	private readonly cards = new Map<Element, boolean>();

	constructor(
		readonly shown: ShownText,
		readonly stats: ElementStats,
		readonly title: Element | null,
	) {
		const textIn = ({ start, end }: Span): string => shown.text.slice(start, end).trim();
		const name = title && textIn(shown.spans.get(title)!);
		// Pages repeat the title for small screens, and the price stands by one of the copies.
		const isCopy = (one: Element): boolean =>
			/^h[12]$/.test(one.name) && textIn(shown.spans.get(one)!) === name;
		this.titles = [...shown.spans.keys()].filter((one) => one === title || isCopy(one)).slice(0, 5);
		for (const one of this.titles) {
			for (let up: Element['parent'] = one; up; up = up.parent) this.aroundTitle.add(up);
		}
	}

	/** From 1 beside the title to 0 far from it. What comes before the title is mostly the site's header. */
	nearness({ start, end }: Span): number {
		const distances = this.titles.map((one) => {
			const title = this.shown.spans.get(one)!;
			return Math.max(0, start - title.end, (title.start - end) * 3);
		});
		return 1 / (1 + Math.min(...distances) / 400);
	}

	/** Whether an element is in a menu, a sidebar or a row of suggestions that the title is not in. */
	isAside(element: Element): boolean {
		const standingOf = (one: Element): number => this.stats.get(one)?.standing ?? 1;
		return standingOf(element) < Math.min(1, ...this.titles.map(standingOf));
	}

	/** Whether an element is in a link to another page, or in one of several cards with such a link. */
	isOfAnother(element: Element): boolean {
		for (
			let up: Element['parent'] = element;
			isElement(up) && !this.aroundTitle.has(up);
			up = up.parent
		) {
			if (!this.cards.has(up)) this.cards.set(up, this.isCard(up));
			if (this.cards.get(up)) return true;
		}
		return false;
	}

	private isCard(element: Element): boolean {
		const leadsAway = (one: Element): boolean => {
			const { href, tiles = 0, longestLink = 0, chars = 0, images = 0 } = this.stats.get(one) ?? {};
			const isTeaser =
				tiles > 0 ||
				(images > 0 && longestLink > 8) ||
				one.name === 'a' ||
				(longestLink > 8 && this.stats.get(one)!.headings > 0);
			return href !== undefined && !PICTURE.test(href) && isTeaser && chars < LONGEST_CARD;
		};
		if (!leadsAway(element)) return false;
		const isLike = (other: unknown): boolean =>
			other !== element &&
			isElement(other as Element) &&
			kindOf(other as Element) === kindOf(element) &&
			leadsAway(other as Element) &&
			this.stats.get(other as Element)!.prices > 0;
		return element.name === 'a' || element.parent!.children.some(isLike);
	}
}
