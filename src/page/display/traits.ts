import type { Element } from 'domhandler';

declare module 'domhandler' {
	interface Element {
		traits?: Traits;
	}
}

let questions = 0;

/**
 * An element's tag and the attributes that say how it looks, each '' where it is missing. A page
 * repeats a few hundred combinations, so elements alike share one, and with it the answers of `byTraits`.
 */
export class Traits {
	readonly classes: string;
	readonly style: string;
	readonly role: string;
	readonly hidden: boolean;
	readonly ariaHidden: boolean;
	readonly answers = new Array<unknown>(questions);

	constructor(
		readonly name: string,
		attribs: Element['attribs'],
		/** Whether the page's own style sheets hide it. */
		readonly hiddenBySheet = false,
	) {
		this.classes = attribs.class ?? '';
		this.style = attribs.style ?? '';
		this.role = attribs.role ?? '';
		this.hidden = attribs.hidden !== undefined;
		this.ariaHidden = attribs['aria-hidden'] === 'true';
	}
}

/** `known` holds the traits that a page's earlier elements of this tag have. */
export function sharedTraits({ name, attribs }: Element, known: Map<string, Traits>): Traits {
	const { class: classes = '', style, role, hidden, 'aria-hidden': ariaHidden } = attribs;
	const key =
		(style ?? role ?? hidden ?? ariaHidden) === undefined
			? classes
			: `${classes}\0${style ?? ''}\0${role ?? ''}\0${hidden !== undefined}\0${ariaHidden}`;
	let traits = known.get(key);
	if (!traits) known.set(key, (traits = new Traits(name, attribs)));
	return traits;
}

export function traitsOf(element: Element): Traits {
	return (element.traits ??= new Traits(element.name, element.attribs));
}

/** A function of elements that is worked out once for all with the same traits. Call it as a module loads. */
export function byTraits<Answer extends NonNullable<unknown> | null>(
	answer: (traits: Traits) => Answer,
): (element: Element) => Answer {
	const question = questions++;
	return (element) => {
		const traits = element.traits ?? traitsOf(element);
		const known = traits.answers[question];
		return known !== undefined ? (known as Answer) : (traits.answers[question] = answer(traits));
	};
}

/** A test of whether an element's id or classes match a pattern. Call it as a module loads. */
export function byName(pattern: RegExp): (element: Element) => boolean {
	const hasClass = byTraits(({ classes }) => classes !== '' && pattern.test(classes));
	return (element) => {
		const { id } = element.attribs;
		return hasClass(element) || (id !== undefined && pattern.test(id));
	};
}
