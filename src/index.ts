export { closeBrowsers } from './browser/shared';
export { convertHtml } from './convert-html';
export type { PageContent } from './crawl/content';
export type { PageItem } from './crawl/item';
export { SettingError, type ErrorCode } from './errors';
export {
	crawlSite,
	extractJson,
	readPages,
	type PageResult,
	type PageSource,
	type ReadOptions,
	type SiteEvent,
} from './library';
