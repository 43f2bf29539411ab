import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { closeLater } from './site';
import { connect, node, PACKAGE, resultOf } from './workflow';

const load = globalThis.nodeRequire;

// n8n-core keeps a settings file in this folder.
const home = mkdtempSync(join(tmpdir(), 'crawl4ai-engine-'));
Object.assign(load('node:process').env, {
	N8N_USER_FOLDER: home,
	N8N_DEFAULT_BINARY_DATA_MODE: 'default',
	N8N_LOG_LEVEL: 'silent',
});
closeLater(() => rmSync(home, { recursive: true, force: true }));

// Later test files of this process must not find an idle browser.
closeLater(() => load('../../dist/src/browser/pool/shared-browser.js').closeBrowsers());

load('reflect-metadata');
const { BinaryDataService, ExecutionLifecycleHooks, WorkflowExecute } = load('n8n-core');
const { Workflow } = load('n8n-workflow');
const { Container } = load('@n8n/di');

/** Stands for any node before ours: it gives the items that the test names. */
const itemsNode = {
	description: {
		name: 'items',
		version: 1,
		group: [],
		inputs: ['main'],
		outputs: ['main'],
		properties: [{ name: 'items', type: 'json', default: '[]' }],
	},
	async execute() {
		const items = JSON.parse(this.getNode().parameters.items);
		return [items.map((item) => (item.json ? item : { json: item }))];
	},
};

export const givenItems = (name, items) =>
	node(name, 'test.items', { items: JSON.stringify(items) });

/** The built node of this name, as n8n loads it. */
export function nodeType(name) {
	const className = name[0].toUpperCase() + name.slice(1);
	const path = load('../../package.json').n8n.nodes.find(
		(file) => basename(file) === `${className}.node.js`,
	);
	return new (load(`../../${path}`)[className])();
}

/**
 * Runs a workflow in n8n-core's engine, from its first node. `credentials` maps a type to its data,
 * or to a function of the item's index that gives it, and `types` adds node types. The promise has `cancel()`.
 */
export function runWorkflow({ nodes, connections, credentials = {}, types = {}, id = 'test' }) {
	const typeOf = (type) =>
		({ 'test.items': itemsNode, ...types })[type] ?? nodeType(type.replace(`${PACKAGE}.`, ''));
	const nodeTypes = { getByName: typeOf, getByNameAndVersion: typeOf, getKnownTypes: () => ({}) };
	const definition = {
		id,
		nodes,
		connections,
		active: false,
		settings: { executionOrder: 'v1' },
	};
	const workflow = new Workflow({
		...load('node:v8').deserialize(load('node:v8').serialize(definition)),
		nodeTypes,
	});
	const additionalData = {
		executionId: '1',
		hooks: new ExecutionLifecycleHooks('manual', '1', definition),
		credentialsHelper: {
			async getDecrypted(_data, _details, type, _mode, _executeData, _raw, { itemIndex }) {
				const data = credentials[type];
				return typeof data === 'function' ? data(itemIndex) : data;
			},
			getParentTypes: () => [],
			isCredentialUsableByNode: () => true,
		},
		webhookWaitingBaseUrl: 'http://localhost/webhook-waiting',
		formWaitingBaseUrl: 'http://localhost/form-waiting',
		variables: {},
		currentNodeExecutionIndex: 0,
		logAiEvent() {},
	};
	const running = new WorkflowExecute(additionalData, 'manual').run({
		workflow,
		startNode: workflow.getNode(nodes[0].name),
	});
	const result = running.then((run) => resultOf(run.data.resultData));
	return Object.assign(result, { cancel: () => running.cancel() });
}

/** Runs one of our nodes, named "Node", on the given items. `settings` are the node's, such as `onError`. */
export function runNode(type, parameters, { items = [{}], credentials = {}, ...settings } = {}) {
	const attached = Object.fromEntries(
		Object.keys(credentials).map((name) => [name, { id: name, name }]),
	);
	return runWorkflow({
		nodes: [
			givenItems('Input', items),
			node('Node', type, parameters, { credentials: attached, ...settings }),
		],
		connections: connect(['Input', 'Node']),
		credentials,
	});
}

beforeAll(() => Container.get(BinaryDataService).init());
