export { convertHtml } from './convert-html';
export type { PageContent } from './scrape/content';
export type { PageItem } from './scrape/item';
export { SettingError, type ErrorCode } from './errors';
export type { Login } from './fetch/login/settings';
export type { Passage } from './search/passages';
export type { SearchSummary } from './search/search';
export {
	closeBrowsers,
	crawlSite,
	extractJson,
	readPages,
	searchSite,
	type ScrapedPage,
	type PageSource,
	type ReadOptions,
	type SiteEvent,
} from './library';
