import type { ChildNode, Element } from 'domhandler';
import { textOf } from '../../page/text';
import type { ExtractionContext } from '../context';
import { runsFrom } from '../schema/siblings';
import type { Field } from './choice';
import type { ElementStats } from './element-stats';
import { contentLength } from './lists';
import { NUMBERED, type RecordList } from './runs';

/** What any section of a page has. */
const SECTION_FIELDS = /^(title|description|text|image|detail_\d|subtitle)$/;
/** A page has a handful of sections or selling points. More of one form may be entries, as in a glossary. */
const MOST_SECTIONS = 5;

/** Why the best list may not be what the page is about. With no warning to give, it surely is not. */
export function doubtAbout(
	list: RecordList,
	fields: Field[],
	{ stats }: ExtractionContext,
): { warning?: string } | null {
	const { leads } = list;
	const runs = runsOf(list);
	const has = (name: string): boolean => fields.some((field) => field.name === name);
	const linked = runs.filter((run) => run.some((node) => stats.get(node as Element)?.href));
	const isItemised =
		leads[0].name === 'tr' || leads.slice(0, 3).every((lead) => NUMBERED.test(textOf(lead)));
	const leadsOn = has('url') && linked.length > leads.length * 0.7;
	if (
		!isItemised &&
		!leadsOn &&
		fields.every(({ name }) => name === 'url' || SECTION_FIELDS.test(name))
	) {
		const isFew = leads.length <= MOST_SECTIONS && !has('image');
		return isFew
			? {}
			: {
					warning:
						'These records have no links, prices or dates, so they may be only the sections of the page.',
				};
	}

	const isAside = leads.every((lead) => stats.get(lead)!.standing < 1);
	// A shop's list may well have a long text below it.
	const isMinor =
		(isAside || !has('price')) && shareOfPage(list, stats) < (isAside ? 1 / 2 : 1 / 4);
	const warning =
		'This list is a small part of the page, and may be only its suggestions or a menu.';
	return isMinor ? { warning } : null;
}

/** Whether these may be the products that one product's page suggests. */
export const maySuggest = (
	list: RecordList,
	fields: Field[],
	{ stats }: ExtractionContext,
): boolean =>
	['url', 'price'].every((wanted) => fields.some(({ name }) => name === wanted)) &&
	shareOfPage(list, stats) < 1 / 2;

const runsOf = ({ leads, withSiblings }: RecordList): ChildNode[][] =>
	withSiblings ? runsFrom(leads) : leads.map((lead) => [lead]);

function shareOfPage(list: RecordList, stats: ElementStats): number {
	const chars = runsOf(list)
		.flat()
		.reduce((sum, node) => sum + (stats.get(node as Element)?.chars ?? 0), 0);
	return chars / contentLength(stats);
}
