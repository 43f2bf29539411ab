import { createHash } from 'node:crypto';
import type { PageLink } from '../../page/links/links';
import type { Metadata } from '../../page/metadata/metadata';
import type { Block, Page } from '../../page/page';
import type { Job } from '../job';
import { withoutPossibleSessions } from '../session-ids';
import { isArchive } from './archive';
import { readMentions, type Mention } from './mentions';
import { readReferences, type References } from './references';
import { regionFinder } from './regions';
import { surveyOf, type Survey } from './survey';
import { wordingOf } from './wording';

/** What a site crawl needs to know of a page, beside its item. */
export interface CrawlSignals extends References, Pick<Survey, 'directives'> {
	/** Equal for copies of a page: of the whole and then, if it is long enough to tell, of its main content. */
	fingerprints: string[];
	/** Equal for pages that differ only in their own address and date. Empty for one that says more. */
	wording: string;
	mentions?: Mention[];
	isArchive: boolean;
	canonical: string | null;
	language: string | null;
	dates: { published: string | null; modified: string | null };
}

export interface MainContent {
	blocks: readonly Block[];
	title: string;
	metadata: Metadata;
}

/** Less main content than this may be all that two different pages have in common. */
const TELLING_LENGTH = 200;

/** Eleven characters that stand for a text. Stored states hold these, so the recipe is fixed. */
export function digest(text: string): string {
	return createHash('sha256').update(text).digest().toString('base64url', 0, 8);
}

export function readSignals(
	page: Page,
	links: readonly PageLink[],
	main: MainContent,
	wanted: NonNullable<Job['signals']>,
): CrawlSignals {
	const { canonical, language, published, modified } = main.metadata;
	const regionOf = regionFinder(page, main.blocks);
	const survey = surveyOf(page.tree);
	const text = main.blocks.map((block) => block.code?.source ?? block.text).join('\n');
	const wording = wordingOf(text, page.url ?? '', language);
	return {
		...readReferences(page, survey.pointers, links, regionOf, wanted.images),
		...(wanted.mentions && { mentions: readMentions(page) }),
		directives: survey.directives,
		fingerprints: [wholeFingerprint(survey), mainFingerprint(main, text)].filter(Boolean),
		wording: wording === null ? '' : digest(wording),
		isArchive: isArchive(page, main.blocks, main.title, regionOf),
		canonical,
		language,
		dates: { published, modified },
	};
}

function mainFingerprint({ blocks, title, metadata }: MainContent, text: string): string {
	const vouched = text.length >= TELLING_LENGTH ? '' : metadata.canonical;
	if (vouched === null || !text) return '';
	const addresses: string[] = [];
	for (const { linkCount, imageCount, runs } of blocks) {
		if (linkCount + imageCount === 0) continue;
		for (const { link, source } of runs) addresses.push(link?.attribs.href ?? '', source ?? '');
	}
	return digest(`${vouched} ${title} ${text} ${withoutPossibleSessions(listed(addresses))}`);
}

/** Each with a space after it. */
const listed = (addresses: string[]): string => addresses.concat('').join(' ');

function wholeFingerprint({ texts, hrefs, sources }: Survey): string {
	const text = texts.join('');
	return /\S/.test(text)
		? digest(text + listed(sources) + withoutPossibleSessions(listed(hrefs)))
		: '';
}
