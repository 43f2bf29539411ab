import { readAuthor } from './author';
import { readDates } from './dates';
import { declaredPrice, metaValues, readDeclared } from './declared';
import { findTitle, siteNames } from './title';
import type { Block, Page } from '../page';

/** The named fields are always there. Each `og:`, `twitter:` and `article:` tag follows under its own name. */
export interface Metadata extends Record<string, string | null> {
	/** The text of `<title>` as it stands, usually with the site's name. */
	title: string | null;
	description: string | null;
	keywords: string | null;
	language: string | null;
	canonical: string | null;
	author: string | null;
	/** ISO 8601, with the time where the page gives one. */
	published: string | null;
	modified: string | null;
}

export interface About {
	/** The page's own name, without the site's. */
	title: string;
	/** The heading that opens the page's content. */
	titleBlock: Block | null;
	metadata: Metadata;
	/** The price of the product that the page is about: '' if it declares none, and null on other pages. */
	price: string | null;
}

const SOCIAL_TAG = /^(og|twitter|article):/;

export function readMetadata(page: Page): About {
	const declared = readDeclared(page);
	const sites = siteNames(page, declared);
	const title = findTitle(page, declared, sites);
	const meta = (...names: string[]): string | null => metaValues(declared, ...names)[0] ?? null;
	const language = declared.language || meta('content-language', 'og:locale');
	const canonical = declared.canonical && URL.parse(declared.canonical, page.baseUrl ?? undefined);
	const metadata: Metadata = {
		title: declared.title || null,
		description: meta('description', 'og:description', 'twitter:description'),
		keywords: meta('keywords'),
		language: language?.replaceAll('_', '-') ?? null,
		canonical: canonical && /^https?:$/.test(canonical.protocol) ? canonical.href : null,
		author: readAuthor(page, declared, title.block, sites),
		...readDates(page, declared, title.block),
	};
	for (const [name, content] of declared.meta) if (SOCIAL_TAG.test(name)) metadata[name] = content;
	return {
		title: title.text || documentTitle(page),
		titleBlock: title.block,
		metadata,
		price: declaredPrice(declared),
	};
}

/** A document without a title goes by the heading that opens it, or else by its file's name. */
function documentTitle({ file, blocks }: Page): string {
	if (file.name === undefined) return '';
	return blocks.slice(0, 5).find(({ kind }) => kind === 'heading')?.text ?? file.name;
}
