import { escapeUTF8 } from 'entities';
import { codeBlock, simpleTable, type ReadDocument } from '../document-html';
import {
	codeHtml,
	FIELD_COLUMNS,
	listOf,
	partOf,
	proseHtml,
	Schemas,
	wordsOf,
	type Part,
} from './schemas';

const METHODS = /^(?:get|put|post|delete|options|head|patch|trace|query)$/;

const text = (value: unknown): string => escapeUTF8(wordsOf(value));
const fact = (name: string, html: string): string => html && `<p>${name}: ${html}</p>`;

/** OpenAPI 3 or Swagger 2, in JSON or YAML, with a section for each operation. Null for any other text. */
export async function readOpenApi(source: string): Promise<ReadDocument | null> {
	const api = await parsed(source);
	if (!(api.openapi ?? api.swagger) || !(api.paths ?? api.webhooks)) return null;
	const info = partOf(api.info);
	const schemas = new Schemas(api);
	const operations = Object.entries({ ...partOf(api.paths), ...partOf(api.webhooks) }).flatMap(
		([path, value]) => {
			const item = schemas.resolve(value);
			return Object.entries(item)
				.filter(([method]) => METHODS.test(method))
				.map(([method, operation]) =>
					operationHtml(
						`${method.toUpperCase()} ${path}`,
						{ security: api.security, description: item.description, ...partOf(operation) },
						item,
						schemas,
					),
				);
		},
	);
	const named: string[] = [];
	for (const $ref of schemas.pending) {
		named.push(
			`<h3>${text($ref.split('/').pop())}</h3>${proseHtml(schemas.resolve({ $ref }).description)}${fieldsHtml({ $ref }, schemas)}`,
		);
	}
	const body =
		introductionHtml(api, info) +
		operations.join('') +
		(named.length > 0 ? `<h2>Schemas</h2>${named.join('')}` : '');
	const hasOutside = /\$ref["']?\s*:\s*["']?[^#\s"'{]/.test(source);
	return {
		body,
		title: wordsOf(info.title),
		warnings: hasOutside
			? [
					'The API description refers to other files, which were not read. Bundle it into one file to get those parts.',
				]
			: [],
	};
}

async function parsed(source: string): Promise<Part> {
	try {
		// YAML would read JSON too, but far more slowly.
		if (source.trimStart().startsWith('{')) return partOf(JSON.parse(source));
		const { parse } = await import('yaml');
		// YAML can hold a value that holds itself, which JSON refuses.
		return partOf(
			JSON.parse(
				JSON.stringify(parse(source, { merge: true, uniqueKeys: false, logLevel: 'error' })),
			),
		);
	} catch {
		return {};
	}
}

function introductionHtml(api: Part, info: Part): string {
	const servers = api.host
		? [{ url: wordsOf(api.host) + wordsOf(api.basePath) }]
		: listOf(api.servers).map(partOf);
	const logins = Object.entries(
		partOf(partOf(api.components).securitySchemes ?? api.securityDefinitions),
	).map(([name, value]) => {
		const { type, scheme, in: place, name: field, description } = partOf(value);
		return [
			codeHtml(name),
			text([type, scheme, place, field].filter(Boolean).join(' ')),
			proseHtml(description),
		];
	});
	const tags = listOf(api.tags)
		.map(partOf)
		.filter(({ description }) => description);
	return [
		`<h1>${text(info.title)}</h1>`,
		fact('Version', text(info.version)),
		proseHtml(info.description),
		...servers.map(({ url, description }) =>
			fact('Server', `${codeHtml(url)} ${text(description)}`),
		),
		simpleTable(['Authentication', 'Type', 'Description'], logins),
		simpleTable(
			['Tag', 'Description'],
			tags.map(({ name, description }) => [text(name), proseHtml(description)]),
		),
	].join('');
}

function operationHtml(name: string, operation: Part, pathItem: Part, schemas: Schemas): string {
	const listed = [pathItem.parameters, operation.parameters]
		.flatMap(listOf)
		.map((parameter) => schemas.resolve(parameter));
	const parameters = [...new Map(listed.map((one) => [`${one.in} ${one.name}`, one])).values()];
	const rows = parameters
		.filter((one) => one.in !== 'body')
		.map((one) => [
			codeHtml(one.name ?? one.$ref),
			text(one.in),
			...schemas.cells(one.schema ?? one, one.required, one),
		]);
	const request = operation.requestBody ?? parameters.find((one) => one.in === 'body');
	const responses = Object.entries(partOf(operation.responses)).filter(
		([status]) => !status.startsWith('x-'),
	);
	return [
		`<h2>${text(name)}${operation.summary ? `: ${text(operation.summary)}` : ''}</h2>`,
		operation.deprecated ? '<p>Deprecated.</p>' : '',
		proseHtml(operation.description),
		fact('Operation ID', operation.operationId ? codeHtml(operation.operationId) : ''),
		fact('Tags', text(listOf(operation.tags).join(', '))),
		fact(
			'Authentication',
			listOf(operation.security)
				.map(
					(way) =>
						Object.entries(partOf(way))
							.map(([scheme, scopes]) => [scheme, ...listOf(scopes)].map(codeHtml).join(' '))
							.join(' and ') || 'none',
				)
				.join(' or '),
		),
		simpleTable(['Parameter', 'In', ...FIELD_COLUMNS], rows),
		request ? messageHtml('Request body', schemas.resolve(request), schemas) : '',
		...responses.map(([status, response]) =>
			messageHtml(`Response ${status}`, schemas.resolve(response), schemas),
		),
	].join('');
}

function messageHtml(label: string, message: Part, schemas: Schemas): string {
	const content = Object.entries(partOf(message.content));
	// The same schema is often offered as JSON, XML and a form.
	const bodies =
		content.length > 0
			? [
					...new Map(
						content.map(([, body]) => [JSON.stringify(partOf(body).schema), partOf(body)]),
					).values(),
				]
			: [message];
	const types = [
		...content.map(([type]) => type),
		...bodies.map(({ schema }) => schemas.typeName(schema)),
		message.required ? 'required' : '',
	];
	const about = types.filter((type) => type && type !== 'object').join(', ');
	const headers = Object.entries(partOf(message.headers)).map(([name, value]) => {
		const header = schemas.resolve(value);
		return [codeHtml(name), ...schemas.cells(header.schema ?? header, header.required, header)];
	});
	return [
		`<p><strong>${text(label)}</strong>${about && ` (${text(about)})`}</p>`,
		proseHtml(message.description),
		simpleTable(['Header', ...FIELD_COLUMNS], headers),
		...bodies.map(({ schema, example, examples }) => {
			const shown = [
				example,
				...Object.values(partOf(examples)).map((one) => schemas.resolve(one).value ?? one),
			].filter((one) => one !== undefined);
			return (
				fieldsHtml(schema, schemas) +
				shown
					.map((one) =>
						typeof one === 'string'
							? codeBlock('', one)
							: codeBlock('json', JSON.stringify(one, null, 2)),
					)
					.join('')
			);
		}),
	].join('');
}

function fieldsHtml(schema: unknown, schemas: Schemas): string {
	return simpleTable(['Field', ...FIELD_COLUMNS], schemas.fieldRows(schema));
}
