import type { Element } from 'domhandler';
import { textOf } from '../page/text';
import { eachElement, isElement } from '../page/tree';

const LINK_FIELD =
	/^(url|link|href|permalink|(product|page|details?|html|web|canonical)_?(url|link))$/i;
const ACTION = /cart|basket|wishlist|compare|login/i;

/** The address of a record's own page: from the named field, a field called like one, or its markup. */
export function linkOf(
	record: object,
	field: string,
	resolve: (written: string) => string | null,
	element?: Element,
): string | null {
	const written = Object.entries(record).find(
		([name, value]) =>
			(field ? name === field : LINK_FIELD.test(name)) &&
			typeof value === 'string' &&
			/^\S+$/.test(value),
	)?.[1];
	const href = written ?? (element && !field && mainLink(element));
	const url = href ? resolve(href) : null;
	return url && /^https?:/.test(url) ? url : null;
}

/** A card links to its own page from its heading, or else more often or with more words than to any other. */
function mainLink(record: Element): string | undefined {
	const weights = new Map<string, number>();
	function weigh(element: Element): void {
		const { href } = element.attribs;
		if (element.name !== 'a' || !/^(?!#|javascript:)./.test(href ?? '')) return;
		if (href.includes('?') && ACTION.test(href.split('?')[1])) return;
		const isTitle = [element.parent, ...element.children].some(
			(one) => isElement(one) && /^h\d$/.test(one.name),
		);
		weights.set(
			href,
			(weights.get(href) ?? 0) + (isTitle ? 1000 : 50) + Math.min(textOf(element).length, 49),
		);
	}
	weigh(record);
	eachElement(record, weigh);
	if (weights.size === 0 && isElement(record.parent)) weigh(record.parent);
	return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/**
 * What each record of a page is known by on other pages: its link, its id, or a title that was found
 * for it. A link that several of them share, such as an author's, tells nothing.
 */
export function identitiesOf(
	records: object[],
	links: Array<string | null>,
	byTitle: boolean,
): Array<string | null> {
	const all = records.map((record, at) => {
		const { id, title } = record as Record<string, unknown>;
		const known = links[at] ?? id ?? (byTitle ? title : null);
		return known == null ? null : String(known);
	});
	const counts = new Map<unknown, number>();
	for (const identity of all) counts.set(identity, (counts.get(identity) ?? 0) + 1);
	return all.map((identity) => (counts.get(identity)! > 2 ? null : identity));
}

/** These differ between two showings of one record. */
const PER_SHOWING = /^(url|image|badge|rank|position|number|detail_\d)$/;
const TRACKING = /(?<=[?&])(utm_\w+|ref|ref_|src|source|from|pos|position|list)=[^&#]*&?/g;
/** Records that all have one link are told apart by their fields, and comparing them all would be quadratic. */
const MOST_COMPARED = 20;

/** Knows a record again, such as a pinned product: it has the same link, and no field that differs. */
export class SeenRecords {
	private readonly byLink = new Map<string, object[]>();

	has(record: object, link: string | null): boolean {
		const agrees = (other: object): boolean =>
			Object.entries(other).every(([name, theirs]) => {
				const ours = (record as Record<string, unknown>)[name];
				return (
					ours === undefined ||
					(PER_SHOWING.test(name) && 'title' in record) ||
					JSON.stringify(ours) === JSON.stringify(theirs)
				);
			});
		return link !== null && (this.byLink.get(plain(link)) ?? []).some(agrees);
	}

	add(record: object, link: string | null): void {
		if (link === null) return;
		const known = this.byLink.get(plain(link));
		if (!known) this.byLink.set(plain(link), [record]);
		else if (known.length < MOST_COMPARED) known.push(record);
	}
}

const plain = (link: string): string =>
	/[?&]/.test(link) ? link.replace(TRACKING, '').replace(/[?&]$/, '') : link;
