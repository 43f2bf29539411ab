import { randomUUID } from 'node:crypto';

export const PACKAGE = 'n8n-nodes-crawl4ai-embedded';

/** Options for a site on loopback that need not be spared. */
export const LOCAL = { allowPrivateNetwork: true, delayMs: 0 };

/** A workflow's node. A type without a dot is one of this package's. */
export function node(name, type, parameters = {}, more = {}) {
	const fullType = type.includes('.') ? type : `${PACKAGE}.${type}`;
	return {
		id: randomUUID(),
		name,
		type: fullType,
		typeVersion: 1,
		position: [0, 0],
		parameters,
		...more,
	};
}

/** Connections from rows of `[from, to, output = 0, input = 0, type = 'main']`. */
export function connect(...rows) {
	const connections = {};
	for (const [from, to, output = 0, index = 0, type = 'main'] of rows) {
		const outputs = ((connections[from] ??= {})[type] ??= []);
		while (outputs.length <= output) outputs.push([]);
		outputs[output].push({ node: to, type, index });
	}
	return connections;
}

/** Reads an execution's `resultData`. */
export function resultOf({ runData, error }) {
	const items = (name, output = 0) =>
		(runData[name] ?? []).flatMap((run) => run.data?.main?.[output] ?? []);
	return {
		error,
		runData,
		items,
		json: (name, output = 0) => items(name, output).map((item) => item.json),
		hints: (name) => (runData[name] ?? []).flatMap((run) => run.hints ?? []),
	};
}
