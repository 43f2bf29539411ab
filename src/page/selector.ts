import { compile } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { SettingError } from '../errors';

/** Compiles a CSS selector that a user typed into the setting with this label. */
export function compileSelector(selector: string, setting: string): (node: AnyNode) => boolean {
	try {
		if (/[>+~,]\s*$/.test(selector)) throw new Error('it ends too early');
		return compile<AnyNode, Element>(selector);
	} catch (error) {
		const reason = /^\(?\.?\//.test(selector) ? 'it looks like XPath' : (error as Error).message;
		throw new SettingError(setting, `"${selector}" is not a valid CSS selector (${reason.trim()})`);
	}
}
