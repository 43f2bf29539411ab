import { render } from 'dom-serializer';
import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { markdownOf } from '../../markdown/writer';
import type { ValueType } from '../../options/extract';
import { imageAddress } from '../../page/images';
import { textOf } from '../../page/text';
import { firstElement, isElement } from '../../page/tree';
import { readBoolean } from '../../page/values/boolean';
import type { Price } from '../../page/values/currency';
import { readDate } from '../../page/values/date';
import { readNumber } from '../../page/values/number';
import { readPrice } from '../../page/values/price';
import { UNREADABLE, type Parsed } from '../../page/values/parsed';
import type { ExtractionContext } from '../context';
import { pricesIn } from '../price/field';
import { compilePattern } from '../regex';
import type { ValuePlan } from './check';
import type { Match } from './locate';

/** Null is no value at all. A failure is text that is not of the field's type. */
export type FieldResult =
	| { value: unknown }
	| { failure: string; text: string; type: ValueType }
	| null;

/** `near` is the element that the text came from, for its language. */
type Step = (input: Element | string, near: Element | null) => FieldResult;

const TRANSFORMS = {
	lowercase: (text: string) => text.toLowerCase(),
	uppercase: (text: string) => text.toUpperCase(),
	strip: (text: string) => text.trim(),
};
/** Line breaks in these mean something, and a script's text may be JSON. */
const VERBATIM = new Set(['script', 'style', 'pre', 'textarea']);
const MACHINE_NUMBER = /^-?\d+(\.\d+)?$/;

function textIn(input: Element | string): string {
	if (typeof input === 'string') return input;
	return VERBATIM.has(input.name) ? textContent(input).trim() : textOf(input);
}

/** The value that an element states for programs, as `<meta>` and `<data>` do. */
function stated(input: Element | string): string | undefined {
	if (typeof input === 'string') return undefined;
	return (
		input.attribs.content ??
		(/^(data|meter|input)$/.test(input.name) ? input.attribs.value : undefined)
	);
}

const present = (value: unknown): FieldResult => (value == null ? null : { value });

function typed(
	type: ValueType,
	text: string,
	read: (text: string) => Parsed<unknown>,
): FieldResult {
	if (text.trim() === '') return null;
	const parsed = read(text);
	return 'value' in parsed ? parsed : { ...parsed, text, type };
}

export function valueReader(
	plan: ValuePlan,
	fieldName: string,
	context: ExtractionContext,
): (match: Match, scope: Match) => FieldResult {
	const steps = plan.steps.map((type) => stepFor(type, plan, fieldName, context));
	const transform = plan.transform && TRANSFORMS[plan.transform];
	const elementOf = (match: Match): Element | null =>
		typeof match === 'string' ? null : isElement(match) ? match : (match.children[0] as Element);

	return (match, scope) => {
		const element = elementOf(match);
		const near = element ?? elementOf(scope);
		let value: unknown = element ?? match;
		for (const step of steps) {
			const outcome = step(value as Element | string, near);
			if (!outcome || !('value' in outcome)) return outcome;
			({ value } = outcome);
		}
		return { value: transform && typeof value === 'string' ? transform(value) : value };
	};
}

function stepFor(
	type: ValueType,
	plan: ValuePlan,
	fieldName: string,
	context: ExtractionContext,
): Step {
	const { attribute } = plan;
	// A number written for programs has a point in every language.
	const isForPrograms = (input: Element | string, text: string): boolean =>
		(stated(input) !== undefined || /^(content|value)$/.test(attribute)) &&
		MACHINE_NUMBER.test(text);

	switch (type) {
		case 'text':
			return (input) => ({ value: textIn(input) });
		case 'attribute':
			// XPath may have selected the attribute already.
			return (input) => {
				if (typeof input === 'string') return { value: input };
				return Object.hasOwn(input.attribs, attribute) ? { value: input.attribs[attribute] } : null;
			};
		case 'html':
			return (input) => ({
				value: typeof input === 'string' ? input : render(input, { encodeEntities: 'utf8' }),
			});
		case 'markdown':
			return (input) => ({
				value: typeof input === 'string' ? input : markdownOf(input, context.page),
			});
		case 'regex': {
			const { regex, groups } = compilePattern(plan.pattern);
			return (input) => present(regex.exec(textIn(input))?.[groups.get(plan.group)!]);
		}
		case 'number':
			return (input, near) =>
				typed(type, stated(input) ?? textIn(input), (text) =>
					readNumber(text, isForPrograms(input, text) ? '.' : context.localeAt(near)?.decimalMark),
				);
		case 'price':
			return (input, near) => {
				const hints = context.priceContext(near);
				const read = (text: string): Parsed<Price> => readPrice(text, hints);
				// Most prices are one run of text, with no markup to weigh.
				const isPlain = typeof input === 'string' || !input.children.some(isElement);
				const found =
					isPlain && stated(input) === undefined ? null : pricesIn(input as Element, context);
				const given = stated(input) ?? (found ? '' : textIn(input));
				if (isForPrograms(input, given)) {
					// What is stated may be the price without tax, or before a reduction.
					const paid = found?.paid?.price;
					if (paid && found.all.length > 1) return { value: paid };
					return { value: { amount: Number(given), currency: (paid ?? hints).currency } };
				}
				if (found?.paid) return typed(type, found.paid.text, () => found.paid!.parsed);
				if (!found?.isRecord) return typed(type, found?.text || given, read);
				// A record that is read as a whole may well have no price. An element picked for one should.
				return plan.readsRecord ? null : typed(type, found.text, () => UNREADABLE);
			};
		case 'original_price':
			return (input) => {
				const price =
					typeof input === 'string' ? undefined : pricesIn(input, context).original?.price;
				return { value: price ?? null };
			};
		case 'date':
			return (input, near) => {
				const read = (text: string): Parsed<string> => readDate(text, context.localeAt(near));
				const stamp = read(attributeIn(input, 'datetime') ?? stated(input) ?? '');
				if ('value' in stamp) return stamp;
				const shown = typed(type, textIn(input) || (stated(input) ?? ''), read);
				if (shown && 'value' in shown) return shown;
				// "3 days ago" often has the date as its tooltip.
				const tooltip = read(attributeIn(input, 'title') ?? '');
				return 'value' in tooltip ? tooltip : shown;
			};
		case 'url':
			return (input) => {
				if (typeof input !== 'string') return present(addressOf(input, context));
				return typed(type, input, (text) => {
					const value = context.page.resolve(text);
					return value ? { value } : UNREADABLE;
				});
			};
		case 'boolean':
			return (input) => {
				if (typeof input !== 'string' && /^(checkbox|radio)$/.test(input.attribs.type)) {
					return { value: 'checked' in input.attribs };
				}
				return { value: readBoolean(stated(input) ?? textIn(input), fieldName) };
			};
	}
}

/** An attribute of the element, or else of the first element in it that has one. */
function attributeIn(input: Element | string, name: string): string | undefined {
	if (typeof input === 'string') return undefined;
	const hasIt = ({ attribs }: Element): boolean => name in attribs;
	return (hasIt(input) ? input : firstElement(input, hasIt))?.attribs[name];
}

/** Where an element leads: its own address, else that of the link or picture in it or around it. */
function addressOf(element: Element, { page }: ExtractionContext): string | null {
	const own = (one: Element): string | null => {
		if (one.name === 'img') return imageAddress(one, page.baseUrl);
		const { href, src, content } = one.attribs;
		const written = href ?? src ?? content;
		return written && written !== '#' ? page.resolve(written) : null;
	};
	const inside = (name: string): Element | null =>
		firstElement(element, (inner) => inner.name === name && own(inner) !== null);
	if (element.name === 'img' || element.name === 'a') return own(element);
	let around = element.parent;
	while (isElement(around) && around.name !== 'a') around = around.parent;
	const holder = own(element) ? element : (inside('a') ?? inside('img') ?? around);
	if (isElement(holder)) return own(holder);
	const text = textOf(element);
	return /^https?:\/\/\S+$/.test(text) ? page.resolve(text) : null;
}
