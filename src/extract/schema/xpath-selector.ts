import { ANY_DEPTH, parseXPath, type Expression } from '../xpath/parse';

const CSS_LIKE = /^[\w*.-]+(\[_*\])*((\s*>\s*|\s+)[\w*.-]+(\[_*\])*)+$/;

/**
 * Reads a field's XPath as Crawl4AI does. `//h2` and `/h2` stay inside the record, a lone `h2` is
 * looked for at any depth, and `ul > li` and `ul li` are read as in CSS.
 */
export function parseFieldXPath(text: string): Expression {
	const hide = (part: string): string => `[${'_'.repeat(part.length - 2)}]`;
	const outline = text.replace(/"[^"]*"|'[^']*'/g, (quoted) => '_'.repeat(quoted.length));
	const masked = outline.replace(/\[[^\]]*\]/g, hide);
	if (!CSS_LIKE.test(masked) || /\s(and|or)\s/.test(masked)) return withinRecord(parseXPath(text));
	const path = text.replace(/\s*>\s*|\s+/g, (gap, at: number) => {
		if (masked[at] === '_') return gap;
		return gap.includes('>') ? '/' : '//';
	});
	return parseXPath(`.//${path}`);
}

/** For a field that takes one match: `following-sibling::dd` need not walk past the first. */
export function firstOnly(expression: Expression): Expression {
	const last = expression.kind === 'path' && expression.steps.at(-1);
	if (!last || !last.axis.startsWith('following') || last.test.endsWith(')')) return expression;
	const predicates: Expression[] = [...last.predicates, { kind: 'literal', value: 1 }];
	return { ...expression, steps: expression.steps.with(-1, { ...last, predicates }) };
}

function withinRecord(expression: Expression): Expression {
	if ('operands' in expression) {
		return { ...expression, operands: expression.operands.map(withinRecord) };
	}
	if (expression.kind === 'filter') return { ...expression, of: withinRecord(expression.of) };
	if (expression.kind !== 'path') return expression;

	const { from, steps } = expression;
	if (typeof from !== 'string') return { ...expression, from: withinRecord(from) };
	// A path from /html was copied from an inspector and can only mean the page.
	if (from === 'root')
		return steps[0]?.test === 'html' ? expression : { ...expression, from: 'context' };
	const isLone = steps.length === 1 && ['child', 'attribute'].includes(steps[0].axis);
	return isLone ? { ...expression, steps: [ANY_DEPTH, ...steps] } : expression;
}
