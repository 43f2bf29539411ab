import fc from 'fast-check';
import { chromium } from 'playwright-core';
import { findExecutable } from '../../../src/browser/pool/find-executable';
import { axes } from '../../../src/extract/xpath/axes';
import { compileXPath } from '../../../src/extract/xpath/evaluate';
import { parseXPath } from '../../../src/extract/xpath/parse';
import { readPage } from '../../../src/page/page';

const one = fc.constantFrom;
const joined = (...parts) =>
	fc
		.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
		.map((texts) => texts.join(''));
const several = (part, maxLength, minLength = 0) =>
	fc.array(part, { minLength, maxLength }).map((texts) => texts.join(''));
const nested = (depthIdentifier, maxDepth, ...choices) =>
	fc.oneof({ depthIdentifier, maxDepth }, ...choices);

const TAGS = ['div', 'span', 'section'];
const WORDS = ['a', 'b', 'a b', ' a  b ', '1', '2', ' 2.5 ', '-3', '1e2', '\u00a01', 'en', ''];

// No tables: `table/tr` finds rows through a tbody on purpose.
const { children: bodies } = fc.letrec((tie) => ({
	children: several(tie('node'), 4, 2),
	node: nested('node', 3, one(...WORDS, '<!--a-->'), tie('element'), tie('element')),
	element: fc
		.tuple(
			one(...TAGS),
			fc.subarray(['id', 'class', 'lang']),
			one(...WORDS, 'en-GB'),
			tie('children'),
		)
		.map(([tag, names, value, inner]) => {
			const attributes = names.map((name) => ` ${name}="${value}"`).join('');
			return `<${tag}${attributes}>${inner}</${tag}>`;
		}),
}));

const OPERATORS = ['or', 'and', '=', '!=', '<', '<=', '>', '>=', '+', '-', '*', 'div', 'mod'];
const ELEMENT_AXES = Object.keys(axes).filter((axis) => axis !== 'attribute');

const { value: expressions, nodes: paths } = fc.letrec((tie) => {
	const [value, nodes] = [tie('value'), tie('nodes')];
	const call = (names, ...operands) =>
		joined(one(...names.split(' ')), '(', ...operands.flatMap((it) => [', ', it]).slice(1), ')');
	const predicate = fc.oneof(one('1', '2', 'last()', 'position() > 1'), value);
	const test = one(...TAGS, '*', '*', 'node()', 'text()', 'comment()');
	const axis = one('', '', '', ...ELEMENT_AXES.map((name) => `${name}::`));
	const step = fc.oneof(
		{ weight: 5, arbitrary: joined(axis, test, several(joined('[', predicate, ']'), 1)) },
		one('.', '..', '@*', '@id', '@class', '@*[2]'),
	);
	const rest = several(joined(one('/', '//'), step), 2);
	return {
		nodes: nested(
			'expression',
			3,
			one('.', '*', '//div', '//span', '@class', 'text()', '//@id'),
			joined(one('', '//', '//', './/', '/html/body/'), step, rest),
			joined('(', nodes, ')[', predicate, ']', rest),
			joined('(', nodes, ' | ', nodes, ')', rest),
			call('id', value),
		),
		value: nested(
			'expression',
			3,
			one(...WORDS.map((word) => `"${word}"`), '0', '1', '2', '1.5', '.5', '@id', '.'),
			nodes,
			joined(value, ' ', one(...OPERATORS), ' ', value),
			joined(one('(', '-('), value, ')'),
			call('true false string number name string-length normalize-space'),
			call('count sum name local-name', nodes),
			call('string number boolean not floor ceiling round normalize-space lang', value),
			call('contains starts-with concat substring substring-before substring-after', value, value),
			call('substring translate', value, value, value),
		),
	};
});

/** A node as its place in the tree, which reads the same in both engines. */
function placeOf(node) {
	if (node.type === 'attribute') return `${placeOf(node.parent)}@${node.name}`;
	return node.parent ? `${placeOf(node.parent)}/${node.parent.children.indexOf(node)}` : '';
}

function ours({ html, expression }) {
	const { tree } = readPage(html, null, { includeSelectors: [], excludeSelectors: [] });
	const [node] = compileXPath(parseXPath('//body'))({ node: tree, position: 1, size: 1 });
	const value = compileXPath(parseXPath(expression))({ node, position: 1, size: 1 });
	if (!Array.isArray(value)) return `${typeof value} ${value}`;
	const places = value.map(placeOf);
	expect(new Set(places).size).toBe(places.length);
	return places;
}

function inChromium(cases) {
	const place = (node) => {
		if (node.ownerElement) return `${place(node.ownerElement)}@${node.name}`;
		const { parentNode: parent } = node;
		return parent ? `${place(parent)}/${[...parent.childNodes].indexOf(node)}` : '';
	};
	return cases.map(({ html, expression }) => {
		const page = new DOMParser().parseFromString(html, 'text/html');
		const result = page.evaluate(expression, page.body);
		const value = result[['', 'numberValue', 'stringValue', 'booleanValue'][result.resultType]];
		if (value !== undefined) return `${typeof value} ${value}`;
		const nodes = page.evaluate(
			expression,
			page.body,
			null,
			XPathResult.ORDERED_NODE_SNAPSHOT_TYPE,
		);
		return Array.from({ length: nodes.snapshotLength }, (_, at) => place(nodes.snapshotItem(at)));
	});
}

/** Chromium lists some nodes twice, and the standard leaves the order of one element's attributes open. */
function comparable(answer) {
	if (!Array.isArray(answer)) return answer;
	const places = [...new Set(answer)];
	return `${places.map((place) => place.split('@')[0])} ${places.toSorted()}`;
}

// Another seed may meet two more of Chromium's departures from the standard: it writes a number with
// six digits, and a path from the root finds nothing when it is tested on an attribute.
test('XPath gives what Chromium gives, on generated pages and expressions', async () => {
	const cases = fc.sample(
		fc.record({
			html: joined('<html><head></head><body>', bodies, '</body></html>'),
			expression: fc.oneof(paths, expressions),
		}),
		{ seed: 1, numRuns: 3000 },
	);
	const browser = await chromium.launch({
		executablePath: findExecutable(),
		args: ['--host-resolver-rules=MAP * ~NOTFOUND'],
	});
	let answers;
	try {
		answers = await (await browser.newPage()).evaluate(inChromium, cases);
	} finally {
		await browser.close();
	}
	expect(
		answers.filter((answer) => Array.isArray(answer) && answer.length > 1).length,
	).toBeGreaterThan(200);
	const differences = cases
		.map((given, at) => ({ ...given, ours: ours(given), chromium: answers[at] }))
		.filter((found) => comparable(found.ours) !== comparable(found.chromium))
		.sort((a, b) => a.expression.length - b.expression.length);
	expect(differences.slice(0, 3)).toEqual([]);
}, 60_000);
