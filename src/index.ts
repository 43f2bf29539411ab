export { closeBrowsers } from './browser/pool/shared-browser';
export { convertHtml } from './convert-html';
export type { PageContent } from './scrape/content';
export type { PageItem } from './scrape/item';
export { SettingError, type ErrorCode } from './errors';
export type { Login } from './fetch/login/settings';
export {
	crawlSite,
	extractJson,
	readPages,
	type ScrapedPage,
	type PageSource,
	type ReadOptions,
	type SiteEvent,
} from './library';
