import { Ajv } from 'ajv';
import { SettingError } from '../../errors';
import { withinDeadline } from '../deadline';
import { asList, isObject, readJsonSetting } from '../json';
import type { Validation } from './conversation';

/** The JSON Schema that the user wants each record to follow. */
export interface RecordShape {
	text: string;
	/** The answer's valid records, and what is wrong with the others. */
	validate(answer: unknown): Validation<object[]>;
}

const SETTING = 'JSON Schema';
const EXAMPLE = '{ "type": "object", "properties": { "name": { "type": "string" } } }';
/** Validation runs on n8n's thread, and a schema may hold a regex. */
const VALIDATION_MS = 500;

export function checkRecordShape(given: unknown): RecordShape {
	const whole = readJsonSetting(given, SETTING);
	// A schema for the list of records says the same as one for a record.
	const schema =
		isObject(whole) && whole.type === 'array' && isObject(whole.items)
			? { $defs: whole.$defs, definitions: whole.definitions, ...whole.items }
			: whole;
	if (!isObject(schema) || !(isObject(schema.properties) || schema.$ref)) {
		throw new SettingError(SETTING, `must describe one record by its properties, as in ${EXAMPLE}`);
	}
	const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
	let isValid: ReturnType<Ajv['compile']>;
	try {
		isValid = ajv.compile({ ...schema, $schema: undefined, $async: undefined });
	} catch (error) {
		throw new SettingError(SETTING, (error as Error).message.replaceAll('data/', ''));
	}
	const ownsRecords = isObject(schema.properties) && 'records' in schema.properties;

	function validate(answer: unknown): Validation<object[]> {
		const isWrapped = isObject(answer) && 'records' in answer && !(ownsRecords && isValid(answer));
		const faults: string[] = [];
		const value = asList(isWrapped ? answer.records : answer).flatMap((record, index) => {
			// Models write null for what a page does not say, also where the schema wants it left out.
			const valid = [record, withoutNulls(record)].find((one) => isObject(one) && isValid(one));
			if (valid) return Object.keys(valid).length > 0 ? [valid] : [];
			const dataVar = `record ${index + 1}`;
			faults.push(
				isObject(record)
					? ajv.errorsText(isValid.errors, { dataVar })
					: `${dataVar} must be an object`,
			);
			return [];
		});
		if (faults.length === 0) return { value };
		const fault = `${faults.length} of the records did not follow the schema: ${faults.slice(0, 3).join('; ')}.`;
		return value.length > 0 ? { value, fault } : { fault };
	}

	return {
		text: JSON.stringify(schema),
		validate: (answer) =>
			withinDeadline(VALIDATION_MS, () => validate(answer)) ?? {
				fault: 'A pattern in the JSON Schema takes too long on this answer.',
			},
	};
}

function withoutNulls(value: unknown): unknown {
	if (Array.isArray(value)) return value.map(withoutNulls);
	if (!isObject(value)) return value;
	const entries = Object.entries(value).filter(([, entry]) => entry !== null);
	return Object.fromEntries(entries.map(([key, entry]) => [key, withoutNulls(entry)]));
}
