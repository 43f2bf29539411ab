import type { IDisplayOptions, INodeProperties, INodePropertyOptions } from 'n8n-workflow';
import type { Choice, OptionDefinition, OptionTable } from '../../src/options/definition';
import { placeOf } from './option-groups';

/** Options that the editor offers only when `show` holds and `hide` does not. */
export interface OfferedOptions extends Pick<IDisplayOptions, 'show' | 'hide'> {
	/** Names from the node's top level start with a slash: `show: { '/source': ['url'] }`. */
	table: OptionTable;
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

/** Matches a text that is not empty. */
export const IS_SET = [{ _cnd: { exists: true } } as const];

/**
 * These make sense only beside another setting, on every node that has them. n8n has no "or", so an
 * option is listed once for each case, and its cases exclude one another.
 */
const OFFERED_WITH: Partial<Record<string, IDisplayOptions[]>> = {
	proxySessionId: [{ show: { '/useProxy': [true] } }],
	proxySessionMinutes: [{ show: { '/useProxy': [true] } }],
	queryThreshold: [{ show: { query: IS_SET } }],
	maxLoads: [
		{ show: { scrollToEnd: [true] }, hide: { loadMoreSelector: IS_SET } },
		{ show: { loadMoreSelector: IS_SET } },
	],
	...Object.fromEntries(SHAPING.map((name) => [name, [{ show: NOT_AS_TOOL }]])),
};

/** The node's `options` collection. A new node starts with those of `inView` added, at their defaults. */
export function optionsCollection(
	offers: readonly OfferedOptions[],
	inView: readonly string[] = [],
): INodeProperties {
	const options = offers
		.flatMap(optionFields)
		.sort((a, b) => placeOf(a.name).position - placeOf(b.name).position);
	const added = options.filter(({ name }) => inView.includes(name));
	return {
		displayName: 'Options',
		name: 'options',
		type: 'collection',
		placeholder: 'Add option',
		default: { ...Object.fromEntries(added.map((option) => [option.name, option.default])) },
		options,
	};
}

function optionFields({ table, show, hide, except = [] }: OfferedOptions): INodeProperties[] {
	return Object.entries(table)
		.filter(([name]) => !except.includes(name))
		.flatMap(([name, option]) =>
			(OFFERED_WITH[name] ?? [{}]).map((also) => ({
				...toProperty(name, option),
				displayName: `${placeOf(name).group}: ${option.label}`,
				displayOptions: { show: { ...show, ...also.show }, hide: { ...hide, ...also.hide } },
			})),
		);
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
