import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as flatted from 'flatted';
// With its ending, since the benchmarks load this file in Node itself.
import { connect, node, resultOf } from './workflow.ts';

/** A real n8n, driven through the API that its editor uses. */
export function n8nClient({ url, cookie, log, home }, rest) {
	const save = async ({
		name = randomUUID(),
		nodes,
		connections,
		settings = { executionOrder: 'v1' },
	}) => await rest('POST', '/workflows', { name, nodes, connections, settings });

	async function finished(executionId) {
		// Asking costs n8n time that the execution should have, so a long one is asked seldom.
		for (let ms = 50; ; ms = Math.min(1.5 * ms, 2000)) {
			const { status, data } = await rest('GET', `/executions/${executionId}`);
			if (['new', 'running', 'waiting'].includes(status)) await sleep(ms);
			else return { status, ...resultOf(flatted.parse(data).resultData) };
		}
	}

	/** Presses "Execute workflow" on a saved workflow, and gives the execution's ID. */
	async function start({ id, nodes }) {
		const trigger = nodes.find(({ type }) => /\.(manual|schedule)Trigger$/.test(type));
		const body = { triggerToStartFrom: { name: trigger.name } };
		return (await rest('POST', `/workflows/${id}/run`, body)).executionId;
	}

	/** Runs a workflow, saved or not, from its manual or schedule trigger. */
	const run = async (workflow) =>
		await finished(await start(workflow.versionId ? workflow : await save(workflow)));

	return {
		url,
		cookie,
		home,
		rest,
		save,
		start,
		finished,
		run,
		log: () => readFileSync(log, 'utf8'),
		/** Publishes a saved workflow, and waits until n8n has registered its webhook at `path`. */
		async publish({ id, versionId }, path) {
			await rest('POST', `/workflows/${id}/activate`, { versionId });
			const headers = { origin: url, 'access-control-request-method': 'POST' };
			const isUp = async () =>
				(await fetch(url + path, { method: 'OPTIONS', headers })).headers
					.get('access-control-allow-methods')
					?.includes('POST');
			while (!(await isUp())) await sleep(100);
		},
		/** Frees a workflow's webhook paths. */
		unpublish: ({ id }) => rest('POST', `/workflows/${id}/deactivate`, {}),
		/** Saves a credential, and gives the value for a node's `credentials`. */
		async credential(type, data) {
			const { id, name } = await rest('POST', '/credentials', { name: randomUUID(), type, data });
			return { [type]: { id, name } };
		},
		/** Runs one of our nodes, named "Node", on the given items. */
		runNode: (type, parameters, { items = [{}], ...settings } = {}) =>
			run({
				nodes: [...startingWith(items), node('Node', type, parameters, settings)],
				connections: connect(...INPUT_CONNECTIONS, ['Input', 'Node']),
			}),
	};
}

/** A manual trigger and what it takes to make a node named "Input" give these items. */
export const startingWith = (items) => [
	node('Start', 'n8n-nodes-base.manualTrigger'),
	node(
		'List',
		'n8n-nodes-base.set',
		{ mode: 'raw', jsonOutput: JSON.stringify({ items }) },
		{ typeVersion: 3.4 },
	),
	node('Input', 'n8n-nodes-base.splitOut', { fieldToSplitOut: 'items' }),
];

export const INPUT_CONNECTIONS = [
	['Start', 'List'],
	['List', 'Input'],
];
