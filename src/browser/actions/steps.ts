import { parse } from 'css-what';
import { SettingError } from '../../errors';
import { browserOptions } from '../../options/browser';
import { isSelector } from './targets';

export type Step =
	| { action: 'click' | 'wait'; selector: string }
	| { action: 'fill'; selector: string; value: string }
	| { action: 'press'; key: string }
	| { action: 'pause'; ms: number };

type Written = Partial<Record<'action' | 'selector' | 'value' | 'key' | 'ms', unknown>>;

const { label } = browserOptions.steps;
const MAX_STEPS = 100;

/** The first " with " that is not inside quotes or brackets. */
const FILL = /^((?:"[^"]*"|(?<!\w)'[^']*'|\[[^\]]*\]|[^"'[]|(?<=\w)')+?)\s+with(?:\s+(.*))?$/i;
const DURATION = /^(\d+(?:\.\d+)?)\s*(ms|s|sec|seconds?)?$/i;

/** Reads steps from lines or from a JSON list. No error quotes a value, which may be a password. */
export function readSteps(text: string): Step[] {
	const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
	const written = /^[[{]/.test(text) ? fromJson(text) : lines.map(fromLine);
	if (written.length > MAX_STEPS) throw new SettingError(label, `has more than ${MAX_STEPS} steps`);
	return written.map((step, index) => checked(step, index + 1));
}

function fromJson(text: string): Written[] {
	try {
		return [JSON.parse(text) as Written].flat().map((step) => {
			return typeof step === 'string' ? fromLine(step) : (step ?? {});
		});
	} catch {
		throw new SettingError(label, 'starts like JSON but is not valid JSON');
	}
}

function fromLine(line: string): Written {
	const [, word, rest] = /^(?:[-*]\s+|\d+[.)]\s*)?(\w*):?\s*(.*)$/s.exec(line.trim())!;
	const action = word.toLowerCase();
	if (action === 'press') return { action, key: rest };
	if (action === 'fill') {
		const [, selector, value = ''] = FILL.exec(rest) ?? [];
		return { action, selector, value: value.replace(/^"(.*)"$/, '$1') };
	}
	const target = rest.replace(action === 'wait' ? /^for\s+/i : /^on\s+/, '');
	const [, amount, unit] = (action === 'wait' && DURATION.exec(target)) || [];
	if (!amount) return { action, selector: target };
	return { action, ms: Number(amount) * (/^s/i.test(unit ?? '') ? 1000 : 1) };
}

function checked({ action, selector, value, key, ms }: Written, place: number): Step {
	const wrong = (form: string): Error => new SettingError(label, `step ${place} must ${form}`);
	const target = (form: string): string => {
		if (typeof selector !== 'string' || !selector.trim()) throw wrong(form);
		return checkLocator(selector.trim(), label);
	};
	switch (action) {
		case 'click':
			return { action, selector: target('name what to click, as in: click Reviews') };
		case 'fill':
			return {
				action,
				selector: target('name a field and its text, as in: fill Search with lamps'),
				value: String(value ?? ''),
			};
		case 'press':
			if (typeof key !== 'string' || !key) throw wrong('name a key, as in: press Enter');
			return { action, key: key.length > 1 ? key[0].toUpperCase() + key.slice(1) : key };
		case 'wait':
			if (Number(ms) >= 0) return { action: 'pause', ms: Number(ms) };
			return {
				action,
				selector: target('name a text, a selector or milliseconds, as in: wait 500'),
			};
		default:
			throw wrong('start with click, fill, press or wait');
	}
}

/** Text and XPath selectors are left to the browser to check, and a page's own words need no check. */
export function checkLocator(selector: string, setting: string): string {
	if (!isSelector(selector) || /^(?:\w+=|\(*\/\/|["'])|>>/.test(selector)) return selector;
	try {
		parse(selector);
		return selector;
	} catch (error) {
		throw badSelector(selector, setting, (error as Error).message.trim());
	}
}

export function badSelector(selector: string, setting: string, reason: string): SettingError {
	return new SettingError(setting, `"${selector}" is not a valid selector (${reason})`);
}
