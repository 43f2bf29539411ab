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
	/** For each parent, how many of its children of each kind lead to another product. */
	private readonly teasers = new Map<Element, Map<string, number>>();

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
			if (this.isCard(up)) return true;
		}
		return false;
	}

	private isCard(element: Element): boolean {
		if (!this.leadsAway(element)) return false;
		if (element.name === 'a') return true;
		const parent = element.parent as Element;
		if (!this.teasers.has(parent)) {
			const counts = new Map<string, number>();
			for (const child of parent.children.filter(isElement)) {
				if (!this.leadsAway(child) || !this.stats.get(child)!.prices) continue;
				counts.set(kindOf(child), (counts.get(kindOf(child)) ?? 0) + 1);
			}
			this.teasers.set(parent, counts);
		}
		const itself = Number(this.stats.get(element)!.prices > 0);
		return (this.teasers.get(parent)!.get(kindOf(element)) ?? 0) > itself;
	}

	private leadsAway(element: Element): boolean {
		const contents = this.stats.get(element);
		if (!contents?.href || PICTURE.test(contents.href) || contents.chars > LONGEST_CARD)
			return false;
		const { tiles, images, headings, longestLink } = contents;
		return element.name === 'a' || tiles > 0 || (images + headings > 0 && longestLink > 8);
	}
}
