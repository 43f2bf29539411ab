import type { IExecuteFunctions } from 'n8n-workflow';
import { nodeOptions } from '../../src/options/node';
import type { PageItem } from '../../src/scrape/item';
import { showHint } from './hint';
import type { Emitted } from './outputs';

const SPLIT = `To send failed pages another way, turn on "${nodeOptions.splitByOutcome.label}" under Options.`;

/** How a banner tells of one such page, and of several. */
const OUTCOMES = {
	output_limit: ['was left over', 'were left over'],
	no_match: ['was read, but nothing on it matched', 'were read, but nothing on them matched'],
	content_missing: ['lacks its content', 'lack their content'],
	other: ['could not be read', 'could not be read'],
};

/** Why the node's On Error and Retry On Fail did nothing about a failed page, if either is set. */
export function errorSettingsWarning(node: IExecuteFunctions, remedy: string): string[] {
	const { onError, retryOnFail } = node.getNode();
	const settings = [
		...(onError === 'continueErrorOutput' ? ['take the error output'] : []),
		...(retryOnFail ? ['set off Retry On Fail'] : []),
	];
	if (settings.length === 0) return [];
	return [
		`A page that fails is an ordinary item, so it does not ${settings.join(' or ')}. ${remedy}`,
	];
}

/** A failed page is an item like any other, so the node shows a green tick and the cause is easily missed. */
export function hintAtFailures(node: IExecuteFunctions, items: Emitted[]): void {
	const failed = items.filter(({ disposition }) => disposition && disposition !== 'success');
	const pages = failed.map(({ json }) => json as Partial<PageItem>);
	const kindOf = ({ error_code }: Partial<PageItem>): string =>
		error_code && error_code in OUTCOMES ? error_code : 'other';
	for (const [kind, [one, several]] of Object.entries(OUTCOMES)) {
		const alike = pages.filter((page) => kindOf(page) === kind);
		if (alike.length === 0) continue;
		const [{ url, error_message }] = alike;
		const which =
			alike.length === 1 ? `One page ${one}` : `${alike.length} pages ${several}. The first`;
		showHint(node, `${which}${url ? ` (${url.slice(0, 200)})` : ''}: ${error_message}`);
	}
	const unsplit = failed.filter(({ output }) => output === undefined);
	for (const warning of unsplit.length > 0 ? errorSettingsWarning(node, SPLIT) : []) {
		showHint(node, warning);
		// Nobody sees the hints of a scheduled run.
		for (const item of unsplit) {
			// Records have their warnings as one text.
			const { warnings } = item.json as { warnings: string | string[] };
			const all = Array.isArray(warnings)
				? [...warnings, warning]
				: `${warnings} ${warning}`.trim();
			item.json = { ...item.json, warnings: all };
		}
	}
}
