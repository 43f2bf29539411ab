import { givenItems, nodeType, runWorkflow } from './engine';
import { connect, LOCAL, node } from './workflow';

/** n8n makes a node's tool form by adding "Tool" to its name. */
export async function callTool(
	url,
	{ options = {}, ...parameters } = {},
	{ type = 'crawlSite', ...given } = {},
) {
	const tool = nodeType(type);
	tool.description.name += 'Tool';
	const settings = {
		url,
		toolQuery: '',
		part: 1,
		answerTokens: 200,
		options: { ...LOCAL, ...options },
	};
	const credentials = Object.fromEntries(
		Object.keys(given.credentials ?? {}).map((name) => [name, { id: '1', name }]),
	);
	const run = await runWorkflow({
		nodes: [
			givenItems('Input', [{}]),
			node('Node', `test.${type}Tool`, { ...settings, ...parameters }, { credentials }),
		],
		connections: connect(['Input', 'Node']),
		types: { [`test.${type}Tool`]: tool },
		...given,
	});
	return run.json('Node')[0];
}
