import type { ChildNode, Element } from 'domhandler';
import { textContent } from 'domutils';
import { Traits, traitsOf } from './traits';
import { isElement, isText } from '../tree';

/** The screen that media queries are judged on, in pixels. */
const SCREEN_WIDTH = 1280;
/** Rules past this many for one class or id are not read, which keeps the work linear. */
const MOST_RULES = 40;
const MOST_ANCESTORS = 40;
const SHORTEST_PASSAGE = 120;
const MOST_PASSAGES = 2;
const DECLARATION = /(?:^|[;\s])(display|visibility)\s*:\s*([\w-]+)[^;!]*(!\s*important)?/gi;
const NAME = /[.#](?:[\w-]|\\.|[^\0-\x7f])+/g;
/** Tags, classes and ids, joined by spaces or `>`. */
const SIMPLE = /^(?:[\w\s.#>-]|\\.|[^\0-\x7f])+$/;
/** What a click or a script sets, so that the element is as good as shown. */
const STATE =
	/:(?:checked|target|hover|focus)|\[(?:open|aria-|data-state)|[.-](?:active|open(?:ed)?|shown?|visible|expanded|current|selected|loaded|ready|in|on)(?![a-z])/i;
/** What a script takes away as soon as it runs. */
const BEFORE_SCRIPTS = /no-?js|loading|cloak/i;

interface Rule {
	selector: string;
	property: string;
	hides: boolean;
	/** Importance, then specificity, then order. */
	rank: number;
	/** Whether it applies without doubt, given that its selector matches. */
	certain: boolean;
}

/**
 * Finds the elements that the page's own `<style>` hides on a desktop screen. Only a simple rule
 * can hide, while any rule that may apply can show, since a lost fact is worse than a stray one.
 */
export function applyStyleSheets(sheets: readonly Element[], elements: readonly Element[]): void {
	const blocks: StyleBlock[] = [];
	for (const sheet of sheets) {
		const isScoped = isElement(sheet.parent) && /^(?:noscript|template)$/.test(sheet.parent.name);
		readSheet(
			textContent(sheet),
			isScoped ? null : mediaApplies(sheet.attribs.media ?? ''),
			blocks,
		);
	}
	const rules = indexRules(blocks);
	if (![...rules.values()].some((own) => own.some(({ hides }) => hides))) return;
	const passages = new Map<Rule, Set<Element>>();
	const rulesByTraits = new Map<Traits, Rule[]>();
	for (let at = 0; at < elements.length; at++) {
		const element = elements[at];
		if (element.children.length === 0) continue;
		const { id } = element.attribs;
		const byId = id === undefined ? undefined : rules.get(`#${id}`);
		const traits = traitsOf(element);
		if (!byId && traits.classes === '') continue;
		let own = rulesByTraits.get(traits);
		if (!own) rulesByTraits.set(traits, (own = rulesOfClasses(traits.classes, rules)));
		if (byId) own = own.concat(byId);
		const rule = own.length > 0 && own.length <= 2 * MOST_RULES && hidingRule(own, element);
		if (!rule) continue;
		if (isPassage(element))
			passages.set(rule, (passages.get(rule) ?? new Set<Element>()).add(element));
		else hide(element);
	}
	// A rule that hides passage after passage waits for a script, as with an accordion or a paywall.
	for (const some of passages.values()) if (some.size <= MOST_PASSAGES) some.forEach(hide);
}

function hide(element: Element): void {
	element.traits = new Traits(element.name, element.attribs, true);
}

function rulesOfClasses(classes: string, rules: Map<string, Rule[]>): Rule[] {
	const own: Rule[] = [];
	for (const name of classes.split(/\s+/, MOST_RULES)) {
		const known = rules.get(name);
		if (known) own.push(...known);
	}
	return own;
}

interface StyleBlock {
	selectors: string;
	declarations: string;
	certain: boolean;
}

/** Adds the blocks that set `display` or `visibility`. `applies` is null where that is in doubt. */
function readSheet(source: string, applies: boolean | null, blocks: StyleBlock[]): void {
	const css = source.includes('/*') ? source.replace(/\/\*[^]*?(?:\*\/|$)/g, '') : source;
	const properties = /display|visibility/gi;
	const outer = [applies];
	let [at, close, property] = [0, -1, -1];
	for (let open = css.indexOf('{'); open >= 0; ) {
		if (close < at) close = css.indexOf('}', at);
		if (property < at) {
			properties.lastIndex = at;
			if (!properties.test(css)) return;
			property = properties.lastIndex;
		}
		if (close < 0) return;
		if (close < open) {
			if (outer.length > 1) outer.pop();
			at = close + 1;
			continue;
		}
		const next = css.indexOf('{', open + 1);
		const isLeaf = next < 0 || close < next;
		const around = outer[outer.length - 1];
		if (!isLeaf || (property < close && around !== false)) {
			const prelude = css.slice(at, open).split(';').pop()!.trim();
			if (isLeaf) {
				const declarations = css.slice(open + 1, close);
				blocks.push({ selectors: prelude, declarations, certain: around === true });
			} else {
				const own = prelude.startsWith('@media') ? mediaApplies(prelude.slice(6)) : null;
				outer.push(own === false ? false : around && (prelude.startsWith('@layer') || own));
			}
		}
		at = (isLeaf ? close : open) + 1;
		open = next;
	}
}

/** Null for a query on anything but the kind of medium and its width. */
function mediaApplies(queries: string): boolean | null {
	const verdicts = queries.split(',').map((query) => {
		let applies = !/^\s*(?:only )?print/.test(query);
		const rest = query.replace(
			/\(\s*(min|max)-(?:device-)?width\s*:\s*([\d.]+)(px|r?em)\s*\)|\b(?:only|screen|all|and|print)\b/g,
			(_, bound?: string, amount?: string, unit?: string) => {
				const width = Number(amount) * (unit === 'px' ? 1 : 16);
				if (bound) applies &&= bound === 'min' ? width <= SCREEN_WIDTH : width >= SCREEN_WIDTH;
				return '';
			},
		);
		return rest.trim() === '' ? applies : null;
	});
	return verdicts.includes(true) || (verdicts.includes(null) ? null : false);
}

/** The rules by the classes and `#id`s of the elements that they are for. Empty if none hides. */
function indexRules(blocks: StyleBlock[]): Map<string, Rule[]> {
	const rules = new Map<string, Rule[]>();
	if (!blocks.some(({ declarations }) => /:\s*(?:none|hidden)/i.test(declarations))) return rules;
	for (let order = 0; order < blocks.length; order++) {
		const { selectors, declarations, certain } = blocks[order];
		for (const [, property, value, important] of [...declarations.matchAll(DECLARATION)].slice(
			-4,
		)) {
			const hides = /^(?:none|hidden)$/i.test(value);
			for (const written of selectors.split(',')) {
				const selector = written.trim();
				if (/::|:(?:before|after)/.test(selector)) continue;
				const sure = certain && SIMPLE.test(selector);
				if (hides && (!sure || BEFORE_SCRIPTS.test(selector))) continue;
				const specificity = selector.split('.').length + (selector.includes('#') ? 100 : 0);
				const rank = (important ? 1e6 : 0) + specificity + order / blocks.length;
				const rule = { selector, property: property.toLowerCase(), hides, rank, certain: sure };
				for (const name of namesIn(selector.split(/[\s>+~]/).pop()!)) {
					const key = name[0] === '.' ? name.slice(1) : name;
					const known = rules.get(key);
					if (!known) rules.set(key, [rule]);
					else if (known.length < MOST_RULES) known.push(rule);
					else known[0] = { ...rule, hides: false, rank: Infinity, certain: false };
				}
			}
		}
	}
	return rules;
}

function isPassage(element: Element): boolean {
	let length = 0;
	const reaches = (node: ChildNode): boolean =>
		isElement(node)
			? node.children.some(reaches)
			: isText(node) && (length += node.data.trim().length) >= SHORTEST_PASSAGE;
	return reaches(element);
}

function namesIn(compound: string): string[] {
	return (compound.match(NAME) ?? []).map((name) => name.replaceAll('\\', ''));
}

function hidingRule(rules: Rule[], element: Element): Rule | undefined {
	return rules.find(
		(rule) =>
			rule.hides &&
			matches(rule.selector, element) &&
			!rules.some(
				({ hides, property, rank, certain, selector }) =>
					!hides &&
					property === rule.property &&
					rank > rule.rank &&
					(!certain || STATE.test(selector) || matches(selector, element)),
			),
	);
}

/** Whether a simple selector matches. Each ancestor is the nearest that fits, with no second try. */
function matches(selector: string, element: Element): boolean {
	const steps = selector.match(/>|[^\s>]+/g) ?? [];
	let node: Element['parent'] = element;
	let left = MOST_ANCESTORS;
	for (let direct = true, step = steps.pop(); step; step = steps.pop()) {
		if (step !== '>') {
			while (isElement(node) && !fits(step, node)) node = direct || --left < 0 ? null : node.parent;
			if (!isElement(node)) return false;
			node = node.parent;
		}
		direct = step === '>';
	}
	return true;
}

function fits(compound: string, { name, attribs }: Element): boolean {
	const tag = /^[\w-]*/.exec(compound)![0].toLowerCase();
	if (tag !== '' && tag !== name) return false;
	return namesIn(compound).every((own) =>
		own[0] === '#'
			? attribs.id === own.slice(1)
			: attribs.class?.split(/\s+/).includes(own.slice(1)),
	);
}
