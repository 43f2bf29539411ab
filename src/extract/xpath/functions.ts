import { textContent } from 'domutils';
import { axes, isAttribute, isElementNode, rootOf, type XNode } from './axes';

export type Value = XNode[] | string | number | boolean;

export interface Context {
	node: XNode;
	position: number;
	size: number;
}

export function toText(value: Value): string {
	if (!Array.isArray(value)) return String(value);
	const [node] = value;
	if (!node) return '';
	return 'data' in node ? node.data : textContent(node);
}

/** XPath's white space does not include the no-break space. */
const wordsOf = (text: string): string[] => text.match(/[^ \t\r\n]+/g) ?? [];

export function toNumber(value: Value): number {
	if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
	const text = wordsOf(toText(value)).join(' ');
	return /^-?(\d+(\.\d*)?|\.\d+)$/.test(text) ? Number(text) : NaN;
}

export const toBoolean = (value: Value): boolean =>
	Array.isArray(value) ? value.length > 0 : Boolean(value);

interface XFunction {
	least: number;
	most: number;
	takesNodes?: boolean;
	run(values: Value[], context: Context): Value;
}

/** A function of texts. Called with none, it gets the context node's. */
const ofTexts = (least: number, most: number, run: (...texts: string[]) => Value): XFunction => ({
	least,
	most,
	run: (values, { node }) => run(...(values.length ? values : [[node]]).map(toText)),
});

const ofNodes = (least: number, run: (nodes: XNode[]) => Value): XFunction => ({
	least,
	most: 1,
	takesNodes: true,
	run: ([nodes], { node }) => run((nodes as XNode[] | undefined) ?? [node]),
});

const fixed = (count: number, run: XFunction['run']): XFunction => ({
	least: count,
	most: count,
	run,
});

const nodeName = ofNodes(0, ([node]) =>
	node && (isElementNode(node) || isAttribute(node)) ? node.name : '',
);

function substring([text, from, length]: Value[]): string {
	const start = Math.round(toNumber(from));
	const end = length === undefined ? Infinity : start + Math.round(toNumber(length));
	return [...toText(text)].filter((_, index) => index + 1 >= start && index + 1 < end).join('');
}

function translate(text: string, from: string, to: string): string {
	const [olds, news] = [[...from], [...to]];
	return text.replace(/./gsu, (old) =>
		olds.includes(old) ? (news[olds.indexOf(old)] ?? '') : old,
	);
}

function byId([ids]: Value[], { node }: Context): XNode[] {
	const texts = Array.isArray(ids) ? ids.map((one) => toText([one])) : [toText(ids)];
	const wanted = new Set(texts.flatMap(wordsOf));
	const found: XNode[] = [];
	axes.descendant(rootOf(node), (other) => {
		if (isElementNode(other) && wanted.delete(other.attribs.id)) found.push(other);
		return false;
	});
	return found;
}

function isInLanguage([wanted]: Value[], { node }: Context): boolean {
	let language: string | undefined;
	axes['ancestor-or-self'](
		node,
		(up) => isElementNode(up) && (language = up.attribs.lang) !== undefined,
	);
	return (
		language !== undefined &&
		`${language}-`.toLowerCase().startsWith(`${toText(wanted)}-`.toLowerCase())
	);
}

/** XPath 1.0's functions, and three later ones that people expect. */
export const functions = new Map<string, XFunction>(
	Object.entries({
		last: fixed(0, (_, { size }) => size),
		position: fixed(0, (_, { position }) => position),
		count: ofNodes(1, (nodes) => nodes.length),
		sum: ofNodes(1, (nodes) => nodes.reduce((sum, node) => sum + toNumber([node]), 0)),
		id: fixed(1, byId),
		name: nodeName,
		'local-name': nodeName,
		'namespace-uri': ofNodes(0, () => ''),
		string: ofTexts(0, 1, (text) => text),
		concat: ofTexts(2, Infinity, (...texts) => texts.join('')),
		contains: ofTexts(2, 2, (text, part) => text.includes(part)),
		'starts-with': ofTexts(2, 2, (text, part) => text.startsWith(part)),
		'ends-with': ofTexts(2, 2, (text, part) => text.endsWith(part)),
		'lower-case': ofTexts(1, 1, (text) => text.toLowerCase()),
		'upper-case': ofTexts(1, 1, (text) => text.toUpperCase()),
		'substring-before': ofTexts(2, 2, (text, mark) => text.substring(0, text.indexOf(mark))),
		'substring-after': ofTexts(2, 2, (text, mark) =>
			text.includes(mark) ? text.slice(text.indexOf(mark) + mark.length) : '',
		),
		substring: { least: 2, most: 3, run: substring },
		'string-length': ofTexts(0, 1, (text) => [...text].length),
		'normalize-space': ofTexts(0, 1, (text) => wordsOf(text).join(' ')),
		translate: ofTexts(3, 3, translate),
		boolean: fixed(1, ([value]) => toBoolean(value)),
		not: fixed(1, ([value]) => !toBoolean(value)),
		true: fixed(0, () => true),
		false: fixed(0, () => false),
		lang: fixed(1, isInLanguage),
		number: { least: 0, most: 1, run: ([value], { node }) => toNumber(value ?? [node]) },
		floor: fixed(1, ([value]) => Math.floor(toNumber(value))),
		ceiling: fixed(1, ([value]) => Math.ceil(toNumber(value))),
		round: fixed(1, ([value]) => Math.round(toNumber(value))),
	} satisfies Record<string, XFunction>),
);
