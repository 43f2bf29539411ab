import { isPermanent } from '../entry-fetcher';
import { normalizeUrl } from '../scope/normalize-url';
import type { Scope } from '../scope/scope';
import { isActionLink } from './action-links';
import type { Progress } from './progress';
import type { Entry } from './queue';

/** Which redirects the request for an entry follows: none out of scope, or to a page that is queued or done. */
export function redirectFilter(
	entry: Entry,
	{ root, frontier }: Progress,
	scope: Scope,
): (target: URL, status: number) => boolean {
	return (target, status) => {
		const url = normalizeUrl(target);
		if (url === entry.url) return true;
		if (isActionLink(target)) return false;
		if (root.waypoints.includes(target.href.split('?')[0]) && !isPermanent(status)) return true;
		// A known page is followed to the end, since a loop or an error there is no move.
		return scope.allows(target, url) && (entry.kind === 'known' || !frontier.isQueuedOrDone(url));
	};
}
