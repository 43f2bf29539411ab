// XPath 1.0, which is what Crawl4AI's schemas and browsers speak. XPath 3 engines refuse its
// idioms, such as contains(text(), "x"), and the 1.0 libraries take quadratic time in the records.
import { axes, type Axis } from './axes';
import { functions } from './functions';

export interface PathStep {
	axis: Axis;
	/** A name in lower case, `*`, or one of `node()`, `text()` and `comment()`. */
	test: string;
	predicates: Expression[];
}

export type Expression =
	| { kind: 'literal'; value: string | number }
	| { kind: 'call'; name: string; operands: Expression[] }
	| { kind: 'operation'; operator: string; operands: Expression[] }
	| { kind: 'filter'; of: Expression; predicates: Expression[] }
	| { kind: 'path'; from: 'root' | 'context' | Expression; steps: PathStep[] };

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_.-]*`;
const TOKEN = new RegExp(
	String.raw`"[^"]*"|'[^']*'|\d+\.?\d*|\.\d+|${NAME}(?::${NAME})?|//|::|\.\.|[!<>]=|\S`,
	'gu',
);
const NODE_TYPES = new Set(['node', 'text', 'comment']);
const LOOSEST_FIRST = [
	['or'],
	['and'],
	['=', '!='],
	['<', '<=', '>', '>='],
	['+', '-'],
	['*', 'div', 'mod'],
];

export const ANY_DEPTH: PathStep = { axis: 'descendant-or-self', test: 'node()', predicates: [] };

const isName = (token = ''): boolean => /^[\p{L}_]/u.test(token);

/** Throws a SyntaxError that says what is wrong. */
export function parseXPath(source: string): Expression {
	const tokens: string[] = source.match(TOKEN) ?? [];
	let place = 0;

	const accept = (...wanted: string[]): string | null =>
		wanted.includes(tokens[place]) ? tokens[place++] : null;

	function unexpected(): never {
		throw new SyntaxError(
			place < tokens.length ? `${tokens[place]} is out of place` : 'it ends too early',
		);
	}

	function expect(token: string): void {
		if (!accept(token)) unexpected();
	}

	function operation(level = 0): Expression {
		if (level === LOOSEST_FIRST.length) return signed();
		let left = operation(level + 1);
		for (let operator; (operator = accept(...LOOSEST_FIRST[level])); ) {
			left = { kind: 'operation', operator, operands: [left, operation(level + 1)] };
		}
		return left;
	}

	function signed(): Expression {
		if (accept('-')) {
			const operands: Expression[] = [{ kind: 'literal', value: -1 }, signed()];
			return { kind: 'operation', operator: '*', operands };
		}
		let left = path();
		while (accept('|')) {
			left = { kind: 'operation', operator: '|', operands: [nodes(left), nodes(path())] };
		}
		return left;
	}

	function path(): Expression {
		const start = primary();
		if (start) {
			const tests = predicates();
			const from: Expression = tests.length
				? { kind: 'filter', of: nodes(start), predicates: tests }
				: start;
			const steps = furtherSteps();
			return steps.length ? { kind: 'path', from: nodes(from), steps } : from;
		}
		const next = tokens[place + 1];
		if (!isName(next) && !['*', '@', '.', '..'].includes(next) && accept('/')) {
			return { kind: 'path', from: 'root', steps: [] };
		}
		return tokens[place]?.startsWith('/')
			? { kind: 'path', from: 'root', steps: furtherSteps() }
			: { kind: 'path', from: 'context', steps: [step(), ...furtherSteps()] };
	}

	function primary(): Expression | null {
		const token = tokens[place] ?? '';
		if (/^["']./s.test(token)) return { kind: 'literal', value: tokens[place++].slice(1, -1) };
		if (/^\.?\d/.test(token)) return { kind: 'literal', value: Number(tokens[place++]) };
		if (accept('(')) {
			const inner = operation();
			expect(')');
			return inner;
		}
		return isName(token) && tokens[place + 1] === '(' && !NODE_TYPES.has(token) ? call() : null;
	}

	function call(): Expression {
		const name = tokens[place];
		const known = functions.get(name);
		if (!known) throw new SyntaxError(`there is no function ${name}()`);
		place += 2;
		const operands: Expression[] = [];
		while (!accept(')')) {
			if (operands.length) expect(',');
			operands.push(known.takesNodes ? nodes(operation()) : operation());
		}
		if (operands.length < known.least || operands.length > known.most) {
			throw new SyntaxError(`${name}() has the wrong number of arguments`);
		}
		return { kind: 'call', name, operands };
	}

	function furtherSteps(): PathStep[] {
		const steps: PathStep[] = [];
		for (let slash; (slash = accept('/', '//')); steps.push(step())) {
			if (slash === '//') steps.push(ANY_DEPTH);
		}
		return steps;
	}

	function step(): PathStep {
		const dots = accept('.', '..');
		if (dots) return { axis: dots === '.' ? 'self' : 'parent', test: 'node()', predicates: [] };
		let axis: Axis = accept('@') ? 'attribute' : 'child';
		if (tokens[place + 1] === '::') {
			if (!Object.hasOwn(axes, tokens[place])) {
				throw new SyntaxError(`there is no axis ${tokens[place]}`);
			}
			axis = tokens[place] as Axis;
			place += 2;
		}
		if (!isName(tokens[place]) && tokens[place] !== '*') unexpected();
		let test = tokens[place++].toLowerCase();
		if (NODE_TYPES.has(test) && accept('(')) {
			expect(')');
			test += '()';
		}
		return { axis, test, predicates: predicates() };
	}

	function predicates(): Expression[] {
		const found: Expression[] = [];
		while (accept('[')) {
			found.push(operation());
			expect(']');
		}
		return found;
	}

	const expression = operation();
	if (place < tokens.length) unexpected();
	return expression;
}

function givesNodes(expression: Expression): boolean {
	if (expression.kind === 'operation') return expression.operator === '|';
	if (expression.kind === 'call') return expression.name === 'id';
	return expression.kind !== 'literal';
}

function nodes(expression: Expression): Expression {
	if (givesNodes(expression)) return expression;
	throw new SyntaxError('text or a number stands where elements are needed');
}
