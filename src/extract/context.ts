import { isTag, type AnyNode, type Element } from 'domhandler';
import { readDeclared, type Declared } from '../page/metadata/declared';
import type { Page } from '../page/page';
import type { PriceContext } from '../page/values/currency';
import { readLocale, type Locale } from '../page/values/locale';
import { measureElements, type ElementStats } from './auto/element-stats';
import { jsonDocument, type JsonDocument } from './json-source/document';
import { embeddedStates } from './json-source/embedded';

const CURRENCY_TAGS = ['product:price:currency', 'og:price:currency', 'pricecurrency'];

/** One extraction from one page: what a method reads, and what it reports besides its records. */
export class ExtractionContext {
	readonly warnings: string[] = [];
	readonly emptyFields: string[] = [];
	/** Item fields to stand beside `data`. */
	readonly extras: Record<string, unknown> = {};
	/** What is running, to be named if the deadline passes. */
	running = 'The extraction';
	/** What to tell the user if there are no records. */
	whyEmpty = '';
	/** The element that each record was read from. */
	readonly elements = new Map<object, Element>();
	#declared: Declared | undefined;
	#stats: ElementStats | undefined;
	#document: JsonDocument | null | undefined;
	#states: Record<string, unknown> | undefined;

	constructor(
		readonly page: Page,
		private readonly localeOption: string,
		/** Whether every schema's prices are numbers, whatever the schema says. */
		readonly flatPrices: boolean,
	) {}

	/** The Locale option, else the language declared nearest to the node, else the page's. */
	localeAt(node: AnyNode | null): Locale | null {
		if (this.localeOption) return readLocale(this.localeOption);
		for (let up = node; up; up = up.parent) {
			if (isTag(up) && up.attribs.lang) return readLocale(up.attribs.lang);
		}
		const { language, meta } = this.declared;
		return readLocale(language || (meta.get('content-language') ?? meta.get('og:locale')));
	}

	/** What tells how to read a price: the locale, and the currency that the page's metadata names. */
	priceContext(node: AnyNode | null): PriceContext {
		const code = CURRENCY_TAGS.map((tag) => this.declared.meta.get(tag)).find(Boolean);
		const currency = code && /^[a-z]{3}$/i.test(code) ? code.toUpperCase() : null;
		return { locale: this.localeAt(node), currency };
	}

	get stats(): ElementStats {
		return (this.#stats ??= measureElements(this.page));
	}

	/** Null unless the page is a JSON file. */
	get document(): JsonDocument | null {
		return this.#document === undefined
			? (this.#document = jsonDocument(this.page))
			: this.#document;
	}

	get states(): Record<string, unknown> {
		return (this.#states ??= embeddedStates(this.page.tree));
	}

	get declared(): Declared {
		return (this.#declared ??= readDeclared(this.page));
	}
}
