import type { Visit } from '../../fetch/request-context';
import { asFolder, parentOf } from './folder';
import type { KnownPages } from '../changes/known-pages';
import { pageKey, pathOf } from './normalize-url';
import { isPermanent } from '../entry-fetcher';
import { isWithin, siteOf } from './scope';

/** A redirect of the start URL that leads away from where earlier runs found their pages. */
export interface Departure {
	from: URL;
	folder: string;
	/** Whether it is only for now, as to a maintenance notice. Otherwise the pages have moved. */
	isDetour: boolean;
}

export function departureOf({ redirects, url }: Visit, known?: KnownPages): Departure | null {
	if (!known) return null;
	const end = pageKey(url);
	for (const hop of redirects) {
		const from = new URL(hop.from);
		if (pageKey(from) === end) continue;
		const row = known.get(from);
		const folder = (row?.state?.role === 'page' ? parentOf : asFolder)(pathOf(pageKey(from)));
		const departure = { from, folder, isDetour: !isPermanent(hop.status) };
		if (row) return departure;
		// `/docs` has no row when it used to lead to `/docs/`, but its folder has.
		const staysInside = siteOf(from) === siteOf(url) && isWithin(pathOf(end), folder);
		if (folder === '/' || staysInside || (departure.isDetour && known.get(url))) continue;
		for (const [key] of known.on((host) => siteOf(host) === siteOf(from))) {
			if (isWithin(pathOf(key), folder)) return departure;
		}
	}
	return null;
}
