import { createRequire } from 'node:module';
import type * as Library from 'jsonpath-rfc9535';
import { SettingError } from '../../errors';
import { methodOptions } from '../../options/extract';

let library: typeof Library | undefined;

/** What a JSONPath (RFC 9535) matches. Its filters compare values and run no code. */
export function queryJson(root: unknown, path: string): unknown[] {
	library ??= createRequire(__filename)('jsonpath-rfc9535') as typeof Library;
	return library.query(root as Library.JsonValue, path);
}

/** Takes a path also as people write it in code: `data.items`, `results.0.hits`, `page-data`. */
export function checkJsonPath(typed: string): string {
	const rooted = typed
		.replace(/^\$json\b|^window(?=\.)/, '$')
		.replace(/^(?![$.[])/, '.')
		.replace(/^(?!\$)/, '$');
	const path = rooted.includes('?')
		? rooted
		: rooted.replace(
				/(["']).*?\1|(?<!\.)\.(?:(\d+)(?![\w-])|(\w*-[\w-]*))/g,
				(all, _, index, name) => (index ? `[${index}]` : name ? `["${name}"]` : all),
			);
	try {
		queryJson({}, path);
		return path;
	} catch {
		const reason = `"${typed}" is not a valid JSONPath. Write it as in $.data.products[*] or $..items[?@.price < 10].`;
		throw new SettingError(methodOptions.jsonPath.label, reason);
	}
}
