import { markdownOf, rowsOf } from '../../../support/documents';

const API = `openapi: 3.1.0
info: { title: Shed API, version: '2' }
paths:
  /tools/{id}:
    parameters: [{ $ref: '#/components/parameters/Id' }]
    get:
      summary: Get a tool
      description: At most **100** calls a minute.
      responses:
        '200':
          description: The tool
          content: { application/json: { schema: { $ref: '#/components/schemas/Tool' } } }
    delete: { responses: { '204': { description: Gone } } }
components:
  parameters:
    Id: { name: id, in: path, required: true, description: Its number, schema: { type: integer, minimum: 1 } }
  schemas:
    Tool:
      allOf:
        - required: [kind]
          properties: { kind: { type: string, enum: [rake, hoe] } }
        - properties:
            parts: { type: array, items: { $ref: '#/components/schemas/Tool' } }
            owner: { properties: { address: { $ref: '#/components/schemas/Address' } } }
    Address: { properties: { town: { type: string } } }
`;

test('each operation is a section with its parameters and fields, and references are followed', async () => {
	const text = await markdownOf('api.yaml', API);
	expect(text.match(/^#.*/gm)).toEqual([
		'# Shed API',
		'## GET /tools/{id}: Get a tool',
		'## DELETE /tools/{id}',
		'## Schemas',
		'### Address',
	]);
	expect(text).toContain('At most **100** calls');
	expect(rowsOf(text)).toEqual(
		expect.arrayContaining([
			'`id`|path|integer|yes|Its number<br>minimum: `1`',
			'`kind`|string|yes|enum: `rake`, `hoe`',
			'`parts`|array of Tool||',
			'`owner.address`|Address||',
			'`town`|string||',
		]),
	);
});

test('Swagger 2 in JSON has its body among the parameters', async () => {
	const body = { in: 'body', name: 'tool', schema: { properties: { kind: { type: 'string' } } } };
	const api = {
		swagger: '2.0',
		info: { title: 'Old' },
		paths: { '/tools': { post: { parameters: [body] } } },
	};
	expect(await markdownOf('api.json', JSON.stringify(api))).toMatch(
		/## POST \/tools\n\n\*\*Request body\*\*[^]*`kind`/,
	);
});

test('other YAML stays as it is, with its comments', async () => {
	const yaml = '# Beds\nswagger: 2\nnorth: [leek]';
	expect(await markdownOf('a.yml', yaml)).toBe(`\`\`\`yaml\n${yaml}\n\`\`\``);
});

test('a description that holds itself is kept as it is', async () => {
	expect(await markdownOf('a.yml', 'openapi: 3\npaths: &all { /a: { get: *all } }')).toMatch(
		/^```yaml/,
	);
});
