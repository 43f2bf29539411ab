// Writes docs/options.md from the built nodes. A test checks that the two agree.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MANIFEST, ROOT } from './shell.mjs';

export const OPTIONS_DOC = join(ROOT, 'docs/options.md');

const cell = (text) => text.replaceAll('|', '\\|').replace(/\s+/g, ' ').replaceAll('<', '&lt;');

function valuesOf({ type, default: initial, options, typeOptions }) {
	if (String(initial).includes('$fromAI')) return 'set by the model';
	if (type === 'json') return 'JSON';
	const first = typeof initial === 'object' || initial === '' ? [] : [String(initial)];
	const shown = first.map((value) => `**\`${value.replace(MANIFEST.version, 'VERSION')}\`**`);
	if (type === 'options' || type === 'multiOptions') {
		const isDefault = (value) => [initial].flat().includes(value);
		const choices = options.map(({ value }) =>
			isDefault(value) ? `**\`${value}\`**` : `\`${value}\``,
		);
		return (type === 'multiOptions' ? 'any of ' : '') + choices.join(', ');
	}
	const range = typeOptions?.maxValue
		? [`(${typeOptions.minValue} to ${typeOptions.maxValue})`]
		: [];
	return [...shown, ...range].join(' ');
}

function row(field) {
	const choices = field.options?.flatMap(({ value, description }) =>
		description ? `\`${value}\`: ${description}` : [],
	);
	const asTool = field.displayOptions?.show?.['@tool']?.[0] ? 'As a tool only' : [];
	const rows = field.options?.[0]?.values?.map(({ name }) => `\`${name}\``).join(', ');
	const text = [
		asTool,
		field.description ?? field.hint ?? [],
		choices ?? [],
		rows ? `Rows of ${rows}` : [],
	]
		.flat()
		.map((sentence) => sentence.replace(/\.?$/, '.'))
		.join(' ');
	return `| ${field.displayName} | \`${field.name}\` | ${cell(valuesOf(field))} | ${cell(text)} |`;
}

function table(title, rows) {
	const head = [
		'| In the editor | Name | Values, **default** | What it does |',
		'| --- | --- | --- | --- |',
	];
	return rows.length === 0 ? [] : [title, '', ...head, ...new Set(rows), ''];
}

export function optionsDoc() {
	const require = createRequire(import.meta.url);
	const nodes = MANIFEST.n8n.nodes.map((path) => {
		const { displayName, properties, polling } = new (Object.values(require(join(ROOT, path)))[0])()
			.description;
		const fields = properties
			.filter(({ name, type }) => name !== 'options' && type !== 'notice')
			.filter(({ displayOptions }) => displayOptions?.show?.['@version']?.[0] !== 1);
		const options = properties.find(({ name }) => name === 'options').options;
		return { displayName, polling, fields: fields.map(row), options: options.map(row) };
	});
	const shared = (kind) =>
		nodes[0][kind].filter((line) =>
			nodes.every((node) => node.polling || node[kind].includes(line)),
		);
	const own = (node, kind) => node[kind].filter((line) => !shared(kind).includes(line));
	const trigger = nodes.find(({ polling }) => polling);
	const lacking = shared('options')
		.filter((line) => !trigger.options.includes(line))
		.map((line) => line.split(' | ')[0].slice(2));
	return [
		'# Parameters and options',
		'',
		'`npm run docs` writes this page from the nodes. The library takes the same names, and the command',
		'line has them as flags: `delayMs` is `--delay-ms`. The editor shows each only where it applies.',
		'',
		...nodes.flatMap((node) => [
			...table(`## ${node.displayName}`, own(node, 'fields')),
			...table('Under Options:', own(node, 'options')),
		]),
		...table(
			`## All nodes\n\n${trigger.displayName} has these too, except ${new Intl.ListFormat('en').format(lacking)}.`,
			shared('fields'),
		),
		...table('Under Options:', shared('options')),
	].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(OPTIONS_DOC, optionsDoc());
