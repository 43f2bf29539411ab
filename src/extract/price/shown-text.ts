import { Text, type Element } from 'domhandler';
import { displayOf, textLength } from '../../page/display/display';
import { collapseSpace, raisedNumber, textOf } from '../../page/text';
import { isElement } from '../../page/tree';
import { SIGNS } from '../../page/values/currency';
import { plainDigits } from '../../page/values/parsed';
import { namesOf } from '../names';
import { labelsInMarkup } from './markup-labels';

/** Stands between texts that cannot be parts of one amount. */
export const APART = '\n\n';

export interface Span {
	start: number;
	end: number;
}

const isSign = (text: string): boolean => SIGNS.has(text) || /^[A-Z]{3}$/.test(text);
/** Shops put the sign, the whole number, the point and the cents each in a box of its own. */
const isPart = (text: string): boolean => /^\p{Sc}?[\d.,\s'-]*\p{Sc}?$/u.test(text) || isSign(text);

/** What a reader sees under an element, with the parts of each amount joined, and where each came from. */
export class ShownText {
	readonly text: string;
	readonly spans = new Map<Element, Span>();
	private readonly pieces: Array<{ text: string; end: number; element: Element }> = [];
	private length = 0;
	private edge: 'none' | 'space' | 'block' = 'none';

	constructor(
		root: Element,
		private readonly skipped?: ReadonlySet<Element>,
	) {
		this.read(root);
		this.text = this.pieces.map(({ text }) => text).join('');
	}

	/** The innermost element that holds all of a stretch of the text. */
	elementAt({ start, end }: Span): Element {
		let [low, high] = [0, this.pieces.length - 1];
		while (low < high) {
			const middle = (low + high) >> 1;
			if (this.pieces[middle].end > start) high = middle;
			else low = middle + 1;
		}
		let { element } = this.pieces[low];
		while (this.spans.get(element)!.end < end) element = element.parent as Element;
		return element;
	}

	private read(element: Element): void {
		const span = { start: this.length, end: this.length };
		this.spans.set(element, span);
		for (const child of element.children) {
			if (child instanceof Text) this.add(child.data, element);
			if (!isElement(child) || this.skipped?.has(child)) continue;
			const display = displayOf(child);
			if (display === 'none' || child.name === 'select') continue;
			const raised = child.name === 'sup' && raisedNumber(child, this.pieces.at(-1)?.text);
			const isBlock = display === 'block' || child.name === 'br';
			if (isBlock) this.edge = 'block';
			if (raised) this.push(raised, element);
			else this.read(child);
			if (isBlock) this.edge = 'block';
		}
		span.end = this.length;
	}

	private add(data: string, element: Element): void {
		const text = plainDigits(collapseSpace(data));
		if (this.edge === 'none' && /^\s/.test(data)) this.edge = 'space';
		if (!text) return;
		const last = this.pieces.at(-1);
		this.push(last ? this.joint(last.text.trim(), text, element) + text : text, element);
		this.edge = /\s/.test(data.at(-1)!) ? 'space' : 'none';
	}

	private push(text: string, element: Element): void {
		this.length += text.length;
		this.pieces.push({ text, end: this.length, element });
	}

	private joint(before: string, after: string, element: Element): string {
		const { edge } = this;
		if (edge === 'block' && (/^t[dh]$/.test(element.name) || !isPart(before) || !isPart(after)))
			return APART;
		const startsAmount = /^(\p{Sc}|[A-Z]{3})\s?\d/u.test(after);
		if (/\d$/.test(before.slice(-1)) && /^\d/.test(after)) {
			if (!/[.,]\d\d?$/.test(before.slice(-3)) && this.isCents(after, element)) {
				return before.slice(-4, -3) === '.' ? ',' : '.';
			}
			if (
				/^\d{3}([.,]\d\d)?\s?\p{Sc}?$/u.test(after) &&
				/(?<![\d.,])\d{1,3}$/.test(before.slice(-4))
			)
				return ' ';
			return edge === 'none' && before.length === 1 && after.length === 1 ? '' : APART;
		}
		const endsAmount = /\d\s?\p{Sc}$/u.test(before.slice(-3));
		if (endsAmount && /^\d/.test(after) && !/^\d\d$/.test(after)) return APART;
		if (startsAmount && /\d$/.test(before.slice(-1)) && !/^€\d\d$/.test(after)) return APART;
		if (startsAmount) return ' ';
		return edge === 'none' || (edge === 'block' && /^[.,]/.test(after)) ? '' : ' ';
	}

	/** Two digits after a number are its cents if they are set as such, or if the two fill a box. Else they may be a count. */
	private isCents(text: string, element: Element): boolean {
		if (!/^\d\d\s?\p{Sc}?$/u.test(text) || textOf(element) !== text) return false;
		if (/^(sup|sub|small)$/.test(element.name) || /cent|fraction|decimal/.test(namesOf(element)))
			return true;
		const isAnotherPrice = [element, this.pieces.at(-1)!.element].some(
			(one) => !one.children.includes(element) && labelsInMarkup(one).role,
		);
		return (
			this.edge === 'none' &&
			!isAnotherPrice &&
			!/count|review|rating|qty/.test(namesOf(element)) &&
			textLength(element.parent!, 16) < 16
		);
	}
}
