import {
	axes,
	inOrder,
	isAttribute,
	isElementNode,
	rootOf,
	type Visitor,
	type XNode,
} from './axes';
import { functions, toBoolean, toNumber, toText, type Context, type Value } from './functions';
import { ANY_DEPTH, type Expression, type PathStep } from './parse';

type Evaluate<Result = Value> = (context: Context) => Result;
type Select = (node: XNode) => XNode[];

const arithmetic: Record<string, (a: number, b: number) => number> = {
	'+': (a, b) => a + b,
	'-': (a, b) => a - b,
	'*': (a, b) => a * b,
	div: (a, b) => a / b,
	mod: (a, b) => a % b,
};

const comparisons: Record<string, (a: Value, b: Value) => boolean> = {
	'=': equal,
	'!=': (a, b) => !equal(a, b),
	'<': (a, b) => toNumber(a) < toNumber(b),
	'<=': (a, b) => toNumber(a) <= toNumber(b),
	'>': (a, b) => toNumber(a) > toNumber(b),
	'>=': (a, b) => toNumber(a) >= toNumber(b),
};

export function compileXPath(expression: Expression): Evaluate {
	switch (expression.kind) {
		case 'literal':
			return () => expression.value;
		case 'call': {
			const { run } = functions.get(expression.name)!;
			const operands = expression.operands.map(compileXPath);
			return (context) =>
				run(
					operands.map((operand) => operand(context)),
					context,
				);
		}
		case 'operation': {
			const [left, right] = expression.operands.map(compileXPath);
			return compileOperation(expression.operator, left, right);
		}
		case 'filter': {
			const source = compileXPath(expression.of);
			const tests = expression.predicates.map(compileXPath);
			return (context) => tests.reduce(keepPassing, source(context) as XNode[]);
		}
		case 'path':
			return compilePath(expression.from, expression.steps);
	}
}

function compileOperation(operator: string, left: Evaluate, right: Evaluate): Evaluate {
	if (operator === 'or') return (at) => toBoolean(left(at)) || toBoolean(right(at));
	if (operator === 'and') return (at) => toBoolean(left(at)) && toBoolean(right(at));
	if (operator === '|') return (at) => inOrder((left(at) as XNode[]).concat(right(at) as XNode[]));
	if (operator in comparisons) return (at) => compare(comparisons[operator], left(at), right(at));
	return (at) => arithmetic[operator](toNumber(left(at)), toNumber(right(at)));
}

function equal(a: Value, b: Value): boolean {
	if (typeof a === 'boolean' || typeof b === 'boolean') return toBoolean(a) === toBoolean(b);
	if (typeof a === 'number' || typeof b === 'number') return toNumber(a) === toNumber(b);
	return a === b;
}

/** A comparison with nodes holds when it holds for any one of them (XPath 1.0, section 3.4). */
function compare(holds: (a: Value, b: Value) => boolean, a: Value, b: Value): boolean {
	const members = (value: Value, other: Value): Value[] => {
		if (!Array.isArray(value)) return [value];
		return typeof other === 'boolean' ? [toBoolean(value)] : value.map((node) => toText([node]));
	};
	const others = members(b, a);
	return members(a, b).some((one) => others.some((other) => holds(one, other)));
}

function keepPassing(nodes: XNode[], test: Evaluate): XNode[] {
	return nodes.filter((node, index) => {
		const value = test({ node, position: index + 1, size: nodes.length });
		return typeof value === 'number' ? value === index + 1 : toBoolean(value);
	});
}

function compilePath(from: 'root' | 'context' | Expression, steps: PathStep[]): Evaluate<XNode[]> {
	const source = typeof from === 'string' ? null : compileXPath(from);
	const selects = shortened(steps).map(compileStep);
	return (context) => {
		let nodes = source
			? (source(context) as XNode[])
			: [from === 'root' ? rootOf(context.node) : context.node];
		for (const select of selects) {
			nodes = nodes.length === 1 ? select(nodes[0]) : inOrder(nodes.flatMap(select));
		}
		return nodes;
	};
}

/** `//a[@href]` is one walk over the descendants, rather than a step from every node. */
function shortened(steps: PathStep[]): PathStep[] {
	const merges = (index: number): boolean =>
		steps[index - 1] === ANY_DEPTH &&
		steps[index]?.axis === 'child' &&
		!steps[index].predicates.some(isPositional);
	return steps.flatMap((step, index): PathStep[] => {
		if (merges(index + 1)) return [];
		return [merges(index) ? { ...step, axis: 'descendant' } : step];
	});
}

function isPositional(predicate: Expression): boolean {
	if (predicate.kind === 'literal') return typeof predicate.value === 'number';
	if (predicate.kind === 'operation' && predicate.operator in arithmetic) return true;
	const numeric = /^(count|sum|number|string-length|floor|ceiling|round)$/;
	return (predicate.kind === 'call' && numeric.test(predicate.name)) || readsPosition(predicate);
}

function readsPosition(expression: Expression): boolean {
	if (expression.kind === 'call' && /^(last|position)$/.test(expression.name)) return true;
	return 'operands' in expression && expression.operands.some(readsPosition);
}

function compileStep({ axis, test, predicates }: PathStep): Select {
	const matches = compileTest(test, axis === 'attribute' ? isAttribute : isElementNode);
	const walk = axis === 'child' && test === 'tr' ? rowsThroughBody : axes[axis];
	const backwards = /^(ancestor|preceding)/.test(axis);

	// Tests that ignore position run during the walk, so that `[1]` after them can end it.
	const split = predicates.findIndex(isPositional);
	const early = predicates.slice(0, split < 0 ? undefined : split).map(compileXPath);
	const late = predicates.slice(early.length).map(compileXPath);
	const first = predicates[split];
	const enough = first?.kind === 'literal' ? first.value : Infinity;

	return (start) => {
		const found: XNode[] = [];
		walk(
			start,
			(node) =>
				matches(node) &&
				early.every((passes) => toBoolean(passes({ node, position: 0, size: 0 }))) &&
				found.push(node) === enough,
		);
		const kept = late.reduce(keepPassing, found);
		return backwards ? kept.reverse() : kept;
	};
}

function compileTest(test: string, isPrincipal: Visitor): Visitor {
	if (test === 'node()') return (node) => node.type !== 'directive';
	if (test === 'text()') return (node) => node.type === 'text';
	if (test === 'comment()') return (node) => node.type === 'comment';
	if (test === '*') return isPrincipal;
	return (node) => 'name' in node && node.name === test && isPrincipal(node);
}

/** The tree has a tbody where the page's source may have none, and schemas use both spellings. */
function rowsThroughBody(parent: XNode, visit: Visitor): boolean {
	return axes.child(parent, (child) =>
		isElementNode(child) && child.name === 'tbody' ? axes.child(child, visit) : visit(child),
	);
}
