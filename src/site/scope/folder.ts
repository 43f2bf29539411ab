import { formatOfName, namesWebPage } from '../../page/formats';
import { normalizeUrl, pathOf } from './normalize-url';
import { isWithin, siteOf } from './scope';

const isFile = (path: string): boolean => namesWebPage(path) || formatOfName(path) !== 'unknown';

/** A folder that holds one edition of a site: a version or a language. */
const EDITION = /^(?:v?\d[\dx.]*|latest|stable|current|main|master|[a-z]{2}(?:[-_][a-z]{2,4})?)\//i;

/** `wider` is set when the address alone does not tell a folder from a page in the one above. */
interface FolderChoice {
	folder: string;
	wider?: string;
}

/** The folder that a user means by a start URL, given where its redirects ended. */
export function chooseFolder(typed: URL, final: URL): FolderChoice {
	const [asked, path] = [typed, final].map((url) => pathOf(normalizeUrl(url)));
	const askedFolder = asFolder(asked);
	const ledInside = siteOf(typed) === siteOf(final) && path.startsWith(askedFolder);
	if (asked !== '/' && ledInside && path !== asked && path !== `${asked}/`) {
		// /docs that leads to /docs/v2/start/install means /docs/v2/.
		let folder = askedFolder;
		for (let next; (next = EDITION.exec(path.slice(folder.length))); ) folder += next[0];
		return { folder };
	}
	const folder = asFolder(path);
	// Many servers end the address of a page with a slash too.
	if (folder === '/' || isFile(path)) return { folder };
	return { folder, wider: parentOf(folder) };
}

/** Whether an address lies below a folder, and is not just that folder's own page. */
export function isBelow(key: string, folder: string): boolean {
	const path = pathOf(key);
	return isWithin(path, folder) && path.length > folder.length;
}

export function asFolder(path: string): string {
	if (isFile(path)) return parentOf(path);
	return path.endsWith('/') ? path : `${path}/`;
}

export function parentOf(path: string): string {
	return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
}
