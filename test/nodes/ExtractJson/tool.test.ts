import { countTokens } from '../../../src/chunks/tokens';
import { givenItems, nodeType, runWorkflow } from '../../support/engine';
import { connect, node } from '../../support/workflow';

const schema = JSON.stringify({ baseSelector: 'li', fields: [{ name: 'text' }] });

/** n8n makes a node's tool form by adding "Tool" to its name. */
function callTool(parameters) {
	const tool = nodeType('extractJson');
	tool.description.name += 'Tool';
	const settings = { source: 'html', method: 'schema', schema, part: 1, answerTokens: 100 };
	return runWorkflow({
		nodes: [
			givenItems('Input', [{}]),
			node('Node', 'test.extractJsonTool', { ...settings, ...parameters }),
		],
		connections: connect(['Input', 'Node']),
		types: { 'test.extractJsonTool': tool },
	});
}

async function allParts(texts) {
	const html = texts.map((text) => `<li>${text}`).join('');
	const parts = [];
	for (let note = 'Call again'; note?.includes('Call again'); ) {
		const [answer] = (await callTool({ html, part: parts.length + 1 })).json('Node');
		expect(countTokens(JSON.stringify(answer.data))).toBeLessThanOrEqual(102);
		parts.push(answer.data);
		({ note } = answer);
	}
	return parts;
}

test('records come part by part within the budget, each once', async () => {
	const texts = Array.from({ length: 40 }, (_, n) => `Green tea ${n}`);
	const parts = await allParts(texts);
	expect(parts.length).toBeGreaterThan(2);
	expect(parts.flat().map(({ text }) => text)).toEqual(texts);
});

test('a record over the budget comes in slices that join up', async () => {
	const long = 'A "long" text about 緑茶 🍵. '.repeat(30).trim();
	const pieces = (await allParts(['first', long, 'last'])).flat();
	const slices = pieces.slice(1, -1);
	expect([pieces[0], pieces.at(-1)]).toEqual([{ text: 'first' }, { text: 'last' }]);
	expect(JSON.parse(slices.map((slice) => slice.json_slice).join(''))).toEqual({ text: long });
	expect(slices.findIndex(({ continues }) => !continues)).toBe(slices.length - 1);
});

test('a page without records is a short failure', async () => {
	const answers = (await callTool({ html: '<p>Closed</p>' })).json('Node');
	expect(answers).toMatchObject([{ success: false, error_code: 'no_match' }]);
});

test('the model method is refused with the reason', async () => {
	const { error } = await callTool({ html: '<p>x</p>', method: 'model', instruction: 'Teas' });
	expect(error.message).toContain('tool cannot have a Chat Model');
});
