import { nodeType } from './engine';
import { LOCAL, node } from './workflow';

const load = globalThis.nodeRequire;
const { PollContext } = load('n8n-core');
const { Workflow } = load('n8n-workflow');

const asStored = (value) =>
	load('node:v8').deserialize(load('node:v8').serialize(JSON.parse(JSON.stringify(value))));

/**
 * A published Crawl4AI Trigger, polled through n8n-core's own context. As n8n's default scheduler does,
 * it saves the state after the poll that publishes, and after each that starts an execution.
 */
export function startTrigger(
	urls,
	{ options = {}, credentials = {}, budgetMs = undefined, saved = {}, ...given } = {},
) {
	const type = nodeType('crawl4aiTrigger');
	const nodeTypes = {
		getByName: () => type,
		getByNameAndVersion: () => type,
		getKnownTypes: () => ({}),
	};
	const attached = Object.fromEntries(
		Object.keys(credentials).map((name) => [name, { id: name, name }]),
	);
	const additionalData = {
		credentialsHelper: {
			getDecrypted: async (_data, _details, name) => credentials[name],
			getParentTypes: () => [],
			isCredentialUsableByNode: () => true,
		},
		webhookWaitingBaseUrl: 'http://localhost/webhook-waiting',
		formWaitingBaseUrl: 'http://localhost/form-waiting',
		variables: {},
	};
	let parameters = {
		urls: [urls].flat().join('\n'),
		options: { ...LOCAL, maxRetries: 0, render: 'never', ...options },
		...given,
	};
	const open = (mode) => {
		const nodes = [
			node('Trigger', 'crawl4aiTrigger', parameters, { typeVersion: 1.1, credentials: attached }),
		];
		const definition = asStored({ id: 'test', nodes, connections: {}, staticData: trigger.saved });
		const workflow = new Workflow({ ...definition, active: true, nodeTypes });
		const context = new PollContext(
			workflow,
			workflow.getNode('Trigger'),
			additionalData,
			mode,
			'init',
		);
		if (budgetMs) context.getPollBudgetMs = () => trigger.budgetMs;
		return { workflow, context, isNew: true };
	};
	const itemsOf = (output) => output?.[0].map(({ json }) => json) ?? null;
	let running;
	const trigger = {
		saved,
		budgetMs,
		/** The items, or null when no execution starts. */
		async poll() {
			const current = (running ??= open('trigger'));
			const output = await type.poll.call(current.context);
			if (output || current.isNew) trigger.saved = asStored(current.workflow.staticData);
			current.isNew = false;
			return itemsOf(output);
		},
		test: async () => itemsOf(await type.poll.call(open('manual').context)),
		/** Also stands for publishing the workflow again, with these parameters changed. */
		restart(changes = {}) {
			parameters = { ...parameters, ...changes };
			running = undefined;
		},
		state: () => trigger.saved['node:Trigger']?.state,
	};
	return trigger;
}
