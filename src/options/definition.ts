import { SettingError } from '../errors';

interface Described {
	/** The name shown in the editor and in error messages, in title case. */
	label: string;
	/** What it does, with an example. A flag's starts with "Whether". */
	description: string;
}

export interface FlagOption extends Described {
	type: 'flag';
	default: boolean;
}

export interface NumberOption extends Described {
	type: 'number';
	default: number;
	min: number;
	max: number;
	/** Whether values between whole numbers make sense. */
	fractional?: boolean;
}

export interface TextOption extends Described {
	type: 'text';
	default: string;
	placeholder?: string;
	multiline?: boolean;
	/** Whether an object is taken too, as its JSON text. */
	json?: boolean;
}

/** Typed as text, or given as an array. */
export interface ListOption extends Described {
	type: 'list';
	default: readonly string[];
	placeholder?: string;
	/** Commas separate entries too, where no entry can hold one. */
	separator: 'lines' | 'linesOrCommas';
}

export interface Choice<Value extends string = string> {
	value: Value;
	label: string;
	description?: string;
}

export interface ChoiceOption extends Described {
	type: 'choice';
	default: string;
	choices: readonly Choice[];
}

/** Any number of the choices. */
export interface ChoicesOption extends Described {
	type: 'choices';
	default: readonly string[];
	choices: readonly Choice[];
}

export type OptionDefinition =
	| FlagOption
	| NumberOption
	| TextOption
	| ListOption
	| ChoiceOption
	| ChoicesOption;

/** Options by name. The nodes, the library, the CLI and the docs all read these tables. */
export type OptionTable = Readonly<Record<string, OptionDefinition>>;

type ValueOf<Definition extends OptionDefinition> = Definition extends FlagOption
	? boolean
	: Definition extends NumberOption
		? number
		: Definition extends ChoiceOption
			? Definition['choices'][number]['value']
			: Definition extends ChoicesOption
				? ReadonlyArray<Definition['choices'][number]['value']>
				: Definition extends ListOption
					? readonly string[]
					: string;

export type OptionValues<Table extends OptionTable> = {
	[Name in keyof Table]: ValueOf<Table[Name]>;
};

/**
 * Fills in the defaults and checks what was given. Expressions and command lines deliver numbers
 * and flags as text, so those are read too. Names that the table lacks are left alone.
 */
export function resolveOptions<Table extends OptionTable>(
	table: Table,
	given: object = {},
): OptionValues<Table> {
	const values: Record<string, unknown> = {};
	for (const name in table) {
		const value = (given as Record<string, unknown>)[name];
		const unset = value == null || (typeof value === 'string' && value.trim() === '');
		values[name] = unset ? table[name].default : readValue(table[name], value);
	}
	return values as OptionValues<Table>;
}

function readValue(option: OptionDefinition, value: unknown): unknown {
	switch (option.type) {
		case 'flag':
			return readFlag(option, value);
		case 'number':
			return readNumber(option, value);
		case 'text':
			if (option.json && typeof value === 'object') return JSON.stringify(value);
			return readText(option, value);
		case 'list':
			return readList(option, value, option.separator === 'lines' ? /[\r\n]/ : /[\r\n,]/);
		case 'choice':
			return readChoice(option, readText(option, value));
		case 'choices':
			return readList(option, value, /[\r\n,]/).map((entry) => readChoice(option, entry));
	}
}

function readFlag(option: FlagOption, value: unknown): boolean {
	const word = readText(option, value).toLowerCase();
	if (word === 'true' || word === 'false') return word === 'true';
	throw new SettingError(option.label, `must be true or false, not "${word}"`);
}

function readNumber(option: NumberOption, value: unknown): number {
	const text = readText(option, value);
	const number = Number(text);
	const inRange = number >= option.min && number <= option.max;
	if (inRange && (option.fractional || Number.isInteger(number))) return number;
	const kind = option.fractional ? 'a number' : 'a whole number';
	throw new SettingError(
		option.label,
		`must be ${kind} from ${option.min} to ${option.max}, not "${text}"`,
	);
}

function readText(option: Described, value: unknown): string {
	if (typeof value !== 'object') return String(value).trim();
	throw new SettingError(option.label, 'must be a single value, not a list or an object');
}

function readList(option: Described, value: unknown, separator: RegExp): string[] {
	const entries = Array.isArray(value) ? value : readText(option, value).split(separator);
	return entries.map((entry) => readText(option, entry ?? '')).filter(Boolean);
}

function readChoice(option: ChoiceOption | ChoicesOption, word: string): string {
	const values = option.choices.map((choice) => choice.value);
	const match = values.find((value) => value.toLowerCase() === word.toLowerCase());
	if (match !== undefined) return match;
	throw new SettingError(option.label, `must be one of ${values.join(', ')}, not "${word}"`);
}
