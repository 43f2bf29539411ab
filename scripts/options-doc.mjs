// Writes docs/options.md from the built nodes. A test checks that the two agree.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MANIFEST, ROOT } from './shell.mjs';

export const OPTIONS_DOC = join(ROOT, 'docs/options.md');

/** The shown name of an option starts with its group's. */
const GROUP = /^(\w+): /;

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
	const label = field.displayName.replace(GROUP, '');
	return `| ${label} | \`${field.name}\` | ${cell(valuesOf(field))} | ${cell(text)} |`;
}

function section(title, rows) {
	const head = ['| In the editor | Name | Values | What it does |', '| --- | --- | --- | --- |'];
	return [title, '', ...head, ...new Set(rows), ''];
}

export function optionsDoc() {
	const require = createRequire(import.meta.url);
	const nodes = MANIFEST.n8n.nodes.map((path) => {
		const { displayName, properties } = new (Object.values(require(join(ROOT, path)))[0])()
			.description;
		const fields = properties
			.filter(({ name, type }) => name !== 'options' && type !== 'notice')
			.filter(({ displayOptions }) => displayOptions?.show?.['@version']?.[0] !== 1);
		const { options } = properties.find(({ name }) => name === 'options');
		return { displayName, rows: fields.map(row), options };
	});
	const isShared = (line) => nodes.filter(({ rows }) => rows.includes(line)).length > 1;
	const options = nodes.flatMap((node) => node.options);
	const groupOf = ({ displayName }) => GROUP.exec(displayName)[1];
	return [
		'# Parameters and options',
		'',
		'The editor shows each setting only where it applies. Defaults are in bold. The library',
		'takes the names, and the command line has them as flags: `delayMs` is `--delay-ms`.',
		'',
		'<!-- "npm run docs" writes this page from the nodes. -->',
		'',
		...section('## Several nodes', nodes.flatMap(({ rows }) => rows).filter(isShared)),
		...nodes.flatMap(({ displayName, rows }) =>
			section(
				`## ${displayName}`,
				rows.filter((line) => !isShared(line)),
			),
		),
		...[...new Set(options.map(groupOf))].flatMap((group) =>
			section(
				`## Options: ${group}`,
				options.filter((option) => groupOf(option) === group).map(row),
			),
		),
	].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(OPTIONS_DOC, optionsDoc());
