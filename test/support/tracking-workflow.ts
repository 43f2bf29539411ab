import { connect, LOCAL, node } from './workflow';

export const SLIM = { ...LOCAL, omitFields: ['raw_markdown', 'links'] };

const TABLE = 'n8n-nodes-base.dataTable';

/** Crawls with change tracking, and keeps the rows in a real Data Table of this name. */
export function trackingWorkflow(url, name, parameters = {}, settings = {}) {
	const dataTableId = { __rl: true, mode: 'name', value: name };
	const table = (title, parameters) => node(title, TABLE, parameters, { typeVersion: 1.1 });
	const column = ['url', 'state'].map((field) => ({ name: field, type: 'string' }));
	const isSave = {
		leftValue: '={{ $json.action }}',
		rightValue: 'save',
		operator: { type: 'string', operation: 'equals' },
	};
	return {
		nodes: [
			node('Start', 'n8n-nodes-base.manualTrigger'),
			table('Make', {
				resource: 'table',
				operation: 'create',
				tableName: name,
				columns: { column },
				options: { createIfNotExists: true },
			}),
			table('Rows', { operation: 'get', dataTableId, returnAll: true }),
			node(
				'Node',
				'crawlSite',
				{ url, maxPages: 5000, trackChanges: true, options: SLIM, ...parameters },
				settings,
			),
			node(
				'To save',
				'n8n-nodes-base.filter',
				{ conditions: { options: { version: 2 }, combinator: 'and', conditions: [isSave] } },
				{ typeVersion: 2.2 },
			),
			table('Save', {
				operation: 'upsert',
				dataTableId,
				filters: { conditions: [{ keyName: 'url', keyValue: '={{ $json.url }}' }] },
				columns: {
					mappingMode: 'defineBelow',
					value: { url: '={{ $json.url }}', state: '={{ $json.state }}' },
				},
			}),
		],
		connections: connect(
			['Start', 'Make'],
			['Make', 'Node'],
			['Make', 'Rows'],
			['Rows', 'Node', 0, 1],
			['Node', 'To save', 2],
			['To save', 'Save'],
		),
	};
}
