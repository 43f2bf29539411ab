export type { PageContent } from './crawl/content';
export type { PageItem } from './crawl/item';
export { SettingError, type ErrorCode } from './errors';
export { convertHtml, readPages, type ReadOptions } from './library';
