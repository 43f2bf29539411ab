import { asList, isObject, put } from '../json';
import { isOfType, typesOf, type Entity } from './entity';

/** These hold what a page is about. */
const CONTAINER =
	/^(ItemList|OfferCatalog|ListItem|(Web|Item|Collection|SearchResults|Profile|About|Contact|FAQ|QA)Page)$/;
/** Every page of a site has these. */
const FURNITURE =
	/^(WebSite|WebPage|\w+Page|BreadcrumbList|SiteNavigationElement|WP\w+|WebPageElement|SearchAction|ItemList|ListItem)$/;
/** These mostly describe another entity: its maker, its picture or its price. */
const SUPPORTING =
	/^(Person|Brand|ImageObject|VideoObject|\w*Offer\w*|Review|\w*Rating|PostalAddress|ContactPoint|MerchantReturnPolicy|Corporation|\w*Organization|OnlineStore|3DModel|SpeakableSpecification)$/;

const isAll = (entity: Entity, types: RegExp): boolean =>
	typesOf(entity).every((type) => types.test(type));

/** What a page is about, without the site, its menus and the parts that describe something else. */
export function mainEntities(all: Entity[], resolve: (value: unknown) => unknown): Entity[] {
	const opened = new Set<Entity>();
	function contents(entity: Entity): Entity[] {
		if (opened.has(entity)) return [];
		opened.add(entity);
		const keys = typesOf(entity).some((type) => CONTAINER.test(type))
			? ['mainEntity', 'itemListElement', 'item']
			: ['itemOffered'];
		const inner = keys.flatMap((key) => asList(entity[key]).map(resolve)).filter(isObject);
		return inner.length > 0 ? inner.flatMap(contents) : [entity];
	}
	const entities = all.flatMap(contents);
	const subjects = entities.filter((entity) => !isAll(entity, FURNITURE));
	const primary = subjects.filter((entity) => !isAll(entity, SUPPORTING));
	// A shop declares itself, and its frequent questions, beside its products.
	const goods = primary.filter((entity) => !isOfType(entity, ['localbusiness', 'question']));
	const untyped = entities.filter((entity) => typesOf(entity).length === 0);
	const listed = entities.filter((entity) => typesOf(entity).includes('ListItem'));
	return [goods, primary, listed, subjects, untyped].find(({ length }) => length > 0) ?? [];
}

const plain = (value: unknown): string | undefined =>
	typeof value === 'string' || typeof value === 'number'
		? String(value).toLowerCase().replace(/\s+/g, ' ').trim() || undefined
		: undefined;

/**
 * Joins the records that describe one thing, as when a shop writes each product in JSON-LD and again
 * in microdata. They have one name and type, and nothing that identifies them differs.
 */
export function merged(
	records: Entity[],
	resolveUrl: (written: string) => string | null,
): Entity[] {
	const marksOf = (record: Entity): unknown[] => [
		typeof record.url === 'string' ? resolveUrl(record.url)?.split('#')[0] : undefined,
		...[record.sku, record.startDate, record.datePosted, record.datePublished].map(plain),
	];
	const kept: Entity[] = [];
	const byName = new Map<string, Array<{ record: Entity; sources: Set<unknown> }>>();
	for (const record of records) {
		const name = plain(record.name ?? record.headline ?? record.title);
		const key = name
			? `${isOfType(record, ['product']) || typesOf(record)} ${name}`
			: JSON.stringify(record);
		const namesakes = byName.get(key) ?? byName.set(key, []).get(key)!;
		const marks = marksOf(record);
		const twin = namesakes.slice(0, 50).find(({ record: other, sources }) => {
			const theirs = marksOf(other);
			if (marks.some((mark, at) => mark && theirs[at] && mark !== theirs[at])) return false;
			// Within one format, a name alone may be that of two sizes or two jobs.
			const agrees = (field: string): boolean =>
				!(field in other) || JSON.stringify(other[field]) === JSON.stringify(record[field]);
			return !sources.has(record['@source']) || Object.keys(record).every(agrees);
		});
		if (twin) {
			twin.sources.add(record['@source']);
			for (const [field, value] of Object.entries(record))
				if (twin.record[field] == null) put(twin.record, field, value);
		} else {
			kept.push(record);
			namesakes.push({ record, sources: new Set([record['@source']]) });
		}
	}
	return kept;
}
