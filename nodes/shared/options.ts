import type { IDisplayOptions, INodeProperties, INodePropertyOptions } from 'n8n-workflow';
import type { Choice, OptionDefinition, OptionTable } from '../../src/options/definition';

/** Options that the editor offers together, and only when `show` holds. */
export interface OptionGroup {
	table: OptionTable;
	/** Names from the node's top level start with a slash: `{ '/source': ['url'] }`. */
	show?: IDisplayOptions['show'];
	/** Names to leave out. */
	except?: readonly string[];
}

export const AS_TOOL = { '@tool': [true] };
export const NOT_AS_TOOL = { '@tool': [false] };

/** A tool's answer has a fixed shape, which these would not change. */
const SHAPING = [
	'keepInput',
	'splitByOutcome',
	'citations',
	'extraFields',
	'omitFields',
	'screenshot',
	'pdf',
];

/** These make sense only beside another setting, on every node that has them. */
const SHOWN_WITH: Partial<Record<string, IDisplayOptions['show']>> = {
	proxySessionId: { '/useProxy': [true] },
	proxySessionMinutes: { '/useProxy': [true] },
	...Object.fromEntries(SHAPING.map((name) => [name, NOT_AS_TOOL])),
};

/** The node's `options` collection, in alphabetical order as n8n's own are. */
export function optionsCollection(groups: readonly OptionGroup[]): INodeProperties {
	const options = groups.flatMap(({ table, show, except = [] }) =>
		Object.entries(table)
			.filter(([name]) => !except.includes(name))
			.map(([name, option]) => toProperty(name, option, { ...show, ...SHOWN_WITH[name] })),
	);
	return {
		displayName: 'Options',
		name: 'options',
		type: 'collection',
		placeholder: 'Add option',
		default: {},
		options: options.sort((a, b) => a.displayName.localeCompare(b.displayName)),
	};
}

/** An option's definition as a field of the editor. */
export function toProperty(
	name: string,
	option: OptionDefinition,
	show: IDisplayOptions['show'] = {},
): INodeProperties {
	return {
		displayName: option.label,
		name,
		description: option.description.replace(/</g, '&lt;'),
		...(Object.keys(show).length > 0 && { displayOptions: { show } }),
		...fieldOf(option),
	};
}

type Field = Pick<INodeProperties, 'type' | 'default' | 'typeOptions' | 'placeholder' | 'options'>;

function fieldOf(option: OptionDefinition): Field {
	switch (option.type) {
		case 'flag':
			return { type: 'boolean', default: option.default };
		case 'number': {
			const numberPrecision = option.fractional ? 2 : 0;
			const typeOptions = { minValue: option.min, maxValue: option.max, numberPrecision };
			return { type: 'number', default: option.default, typeOptions };
		}
		case 'text':
			return textField(option.default, option.placeholder, option.multiline);
		case 'list':
			return textField(option.default.join('\n'), option.placeholder, option.separator === 'lines');
		case 'choice':
			return { type: 'options', default: option.default, options: option.choices.map(toChoice) };
		case 'choices':
			return {
				type: 'multiOptions',
				default: [...option.default],
				options: option.choices.map(toChoice),
			};
	}
}

function textField(value: string, example?: string, multiline?: boolean): Field {
	return {
		type: 'string',
		default: value,
		placeholder: example && `e.g. ${example.replace(/^e\.g\. /, '')}`,
		...(multiline && { typeOptions: { rows: 3 } }),
	};
}

function toChoice({ label, value, description }: Choice): INodePropertyOptions {
	return { name: label, value, description };
}
