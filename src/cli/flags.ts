import { parseArgs } from 'node:util';
import type { OptionDefinition, OptionTable } from '../options/definition';

const flagOf = (name: string): string =>
	name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Reads a command line by a table of options: `delayMs` is `--delay-ms`. Values stay text. */
export function readFlags(
	table: OptionTable,
	args: string[],
): { given: Record<string, unknown>; inputs: string[] } {
	const options = Object.entries(table).map(([name, { type }]) => {
		const multiple = type === 'list' || type === 'choices';
		return [flagOf(name), { type: type === 'flag' ? 'boolean' : 'string', multiple }] as const;
	});
	const { values, positionals } = parseArgs({
		args,
		options: Object.fromEntries(options),
		allowPositionals: true,
		allowNegative: true,
	});
	const given = Object.keys(table).flatMap((name) => {
		const value = values[flagOf(name)];
		return value === undefined ? [] : [[name, Array.isArray(value) ? value.join('\n') : value]];
	});
	return { given: Object.fromEntries(given), inputs: positionals };
}

export function describeFlags(table: OptionTable): string {
	return Object.entries(table)
		.map(([name, option]) => `  ${usageOf(flagOf(name), option)}\n      ${option.description}`)
		.join('\n');
}

function usageOf(flag: string, option: OptionDefinition): string {
	if (option.type === 'flag') return option.default ? `--no-${flag}` : `--${flag}`;
	const value =
		'choices' in option
			? option.choices.map((choice) => choice.value).join('|')
			: option.type === 'number'
				? 'NUMBER'
				: 'TEXT';
	const notes = [
		String(option.default) && `default: ${option.default}`,
		Array.isArray(option.default) && 'repeatable',
	].filter(Boolean);
	return `--${flag} ${value}${notes.length > 0 ? `  (${notes.join('; ')})` : ''}`;
}
