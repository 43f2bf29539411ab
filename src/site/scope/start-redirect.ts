import type { RequestContext } from '../../fetch/request-context';
import { asFolder, parentOf } from './folder';
import type { KnownPages } from '../changes/known-pages';
import { normalizeUrl, pathOf } from './normalize-url';
import { isPermanent } from '../entry-fetcher';
import { isWithin, siteOf } from './scope';

/** A redirect of the start URL that leads away from where earlier runs found their pages. */
export interface StartRedirect {
	from: URL;
	folder: string;
	/** Whether it is only for now, as to a maintenance notice. Otherwise the pages have moved. */
	isTemporary: boolean;
}

export function startRedirectOf(
	{ redirects, url }: RequestContext,
	known?: KnownPages,
): StartRedirect | null {
	if (!known) return null;
	const end = normalizeUrl(url);
	for (const hop of redirects) {
		const from = new URL(hop.from);
		if (normalizeUrl(from) === end) continue;
		const row = known.get(from);
		const folder = (row?.state?.role === 'page' ? parentOf : asFolder)(pathOf(normalizeUrl(from)));
		const redirect = { from, folder, isTemporary: !isPermanent(hop.status) };
		if (row) return redirect;
		// `/docs` has no row when it used to lead to `/docs/`, but its folder has.
		const staysInside = siteOf(from) === siteOf(url) && isWithin(pathOf(end), folder);
		if (folder === '/' || staysInside || (redirect.isTemporary && known.get(url))) continue;
		for (const [key] of known.on((host) => siteOf(host) === siteOf(from))) {
			if (isWithin(pathOf(key), folder)) return redirect;
		}
	}
	return null;
}
