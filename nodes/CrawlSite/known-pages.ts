import type { IConnection, IDataObject, IExecuteFunctions } from 'n8n-workflow';
import { SettingError } from '../../src/errors';
import { KnownPages } from '../../src/site/changes/known-pages';
import { readState } from '../../src/site/changes/state';
import { SavedVersions } from '../../src/sync/diff/saved-versions';

const INPUT = 'Known Pages';

/** What the Data Table node gives while its Return All is off. */
const DEFAULT_ROW_LIMIT = 50;

/** n8n's context has this method, though its type does not promise it. */
interface Wired {
	getConnections?(node: { name: string }, type: 'main'): (IConnection[] | null)[];
}

export interface KnownInput {
	known: KnownPages;
	versions: SavedVersions;
	/** For the Summary: what is odd about the rows. */
	warnings: string[];
}

/**
 * Reads the second input. n8n gives no rows there after several wiring mistakes too, and each would
 * pass for a first run and embed the whole site again, so they are told apart here.
 */
export async function readKnownPages(node: IExecuteFunctions): Promise<KnownInput> {
	const second = readInput(node);
	const first = rowsAtFirstInput(node);
	const usesFirst = first.length > 0 && !second.given.some(hasState);
	const { given, mistake } = usesFirst ? { given: first, mistake: undefined } : second;
	const rows = given.filter((row) => Object.values(row).some((value) => value));
	const known = await KnownPages.from(rows);
	const versions = new SavedVersions(rows);
	if (rows.length > 0 && !rows.some((row) => 'url' in row)) {
		const fields = Object.keys(rows[0]).slice(0, 8).join(', ');
		const reason = `its items need the fields "url" and "state", and these have: ${fields}. Connect the node that loads the saved rows.`;
		throw new SettingError(INPUT, reason);
	}
	// Nobody sees the hints of a scheduled run.
	if (mistake && node.getMode() === 'trigger') throw new SettingError(INPUT, mistake);
	return { known, versions, warnings: warningsOn(rows, known, mistake) };
}

function warningsOn(rows: IDataObject[], known: KnownPages, mistake?: string): string[] {
	const noRows = `${INPUT} has no rows, so every page counts as new`;
	if (mistake) return [`${noRows}: ${mistake}`];
	if (known.size === 0) return [`${noRows}. That is right only for a first run.`];
	const warnings = [];
	if (!rows.some((row) => 'state' in row)) {
		warnings.push(
			`The rows of ${INPUT} have no "state" field, so every page counts as changed. Save the "state" of each row of Changes beside its "url".`,
		);
	}
	if (rows.length === DEFAULT_ROW_LIMIT) {
		warnings.push(
			`${INPUT} has exactly ${DEFAULT_ROW_LIMIT} rows. If they come from a Data Table node, turn on its Return All, or the other pages count as new.`,
		);
	}
	return warnings;
}

const hasState = ({ state }: IDataObject): boolean => readState(String(state)) !== null;

/** A table that is wired to the first input is as good there, unless its pages become start URLs. */
function rowsAtFirstInput(node: IExecuteFunctions): IDataObject[] {
	const items = node.getInputData().map(({ json }) => json);
	if (!items.some(hasState)) return [];
	const isFixed = !String(node.getNode().parameters.url).startsWith('=');
	const startsAtRow = ({ url }: IDataObject, index: number): boolean =>
		node.getNodeParameter('url', index, '') === url;
	if (isFixed || !items.every(startsAtRow)) return items;
	throw new SettingError(
		INPUT,
		'its rows arrive at the first input, so each stored page would be a Start URL. Connect them to the second input, and the start URLs to the first.',
	);
}

function readInput(node: IExecuteFunctions): { given: IDataObject[]; mistake?: string } {
	const given = node.getInputData(1).map(({ json }) => json);
	const sourcesOf = (name: string): (IConnection[] | null)[] | undefined =>
		(node as Wired).getConnections?.({ name }, 'main');
	const inputs = sourcesOf(node.getNode().name);
	if (!inputs) return { given };
	const sources = inputs[1] ?? [];
	if (sources.length <= 1 && given.length > 0) return { given };
	if (sources.length === 0) {
		const mistake =
			'nothing is connected to this input. Connect the node that loads the saved rows, e.g. a Data Table with Get and Return All, even while it is empty.';
		return { given, mistake };
	}

	const { $ } = node.getWorkflowDataProxy(0);
	const itemsOf = ({ node: name, index }: IConnection): IDataObject[] =>
		$(name).isExecuted
			? $(name)
					.all(index)
					.map(({ json }: { json: IDataObject }) => json)
			: [];
	// When the first input fires again, or two nodes feed the second, n8n hands over only a part.
	const rows = sources.flatMap(itemsOf);
	if (rows.length > 0) return { given: rows };
	if (given.length > 0) return { given };

	// An empty table also keeps the nodes between it and this one from running.
	const upstream = new Set(sources.map((source) => source.node));
	for (const name of upstream) {
		if (!$(name).isExecuted)
			sourcesOf(name)!
				.flat()
				.forEach((it) => it && upstream.add(it.node));
		else if ($(name).all(0).length === 0) return { given };
	}
	const mistake = `"${sources[0].node}" did not run before this node, or sent its items elsewhere. Connect it to the same trigger.`;
	return { given, mistake };
}
