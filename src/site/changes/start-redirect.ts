import type { RequestContext } from '../../fetch/request-context';
import { isPermanent, type EntryFetcher } from '../entry-fetcher';
import { asFolder, parentOf } from '../scope/folder';
import { normalizeUrl, pathOf } from '../scope/normalize-url';
import { isWithin, siteOf, type Anchor } from '../scope/scope';
import type { KnownPage, KnownPages } from './known-pages';
import { startMark } from './state';

/** How many known pages are asked whether they have moved with the start URL. */
const SAMPLE_SIZE = 5;

/** A redirect of the start URL that leads away from where earlier runs found their pages. */
export interface StartRedirect {
	/** Where they were found. */
	from: URL;
	folder: string;
	/** Whether it is only for now, as to a maintenance notice. */
	isTemporary: boolean;
}

/** `root` is where the crawl would be at home after the redirect. */
export function startRedirectOf(
	{ redirects, url }: RequestContext,
	root: Anchor,
	known: KnownPages,
): StartRedirect | null {
	const end = normalizeUrl(url);
	for (const hop of redirects) {
		const from = new URL(hop.from);
		if (normalizeUrl(from) === end) continue;
		const row = known.get(from);
		const folder = folderOf(normalizeUrl(from), row);
		const redirect = { from, folder, isTemporary: !isPermanent(hop.status) };
		if (row) return redirect;
		// `/docs` has no row when it used to lead to `/docs/`, but its folder has.
		const staysInside = siteOf(from) === siteOf(url) && isWithin(pathOf(end), folder);
		const isUsual = redirect.isTemporary && known.get(url) && !isWider(root, redirect);
		if (folder === '/' || staysInside || isUsual) continue;
		if (rowsWithin(redirect, known).length > 0) return redirect;
	}
	if (redirects.length === 0) return null;
	// A start URL that always redirects has no row, but the page that it led to remembers it.
	const mark = startMark(new URL(redirects[0].from));
	if (known.get(url)?.state?.start === mark) return null;
	for (const [former, row] of known.on(() => true)) {
		if (row.state?.start !== mark || row.state.depth > 0) continue;
		const redirect = { from: new URL(former), folder: folderOf(former, row), isTemporary: false };
		if (isWider(root, redirect)) return redirect;
	}
	return null;
}

/** Whether the crawl may follow: the redirect stays in the known folder, or the pages moved too. */
export async function isMove(
	fetcher: EntryFetcher,
	redirect: StartRedirect,
	{ url: target, redirects }: RequestContext,
	root: Anchor,
	known: KnownPages,
): Promise<boolean> {
	// An earlier run has followed it, and only some old rows are left.
	if (known.get(target)?.state?.start === startMark(new URL(redirects[0].from))) return true;
	const staysInside = siteOf(redirect.from) === siteOf(target) && !isWider(root, redirect);
	if (staysInside && root.folder.startsWith(redirect.folder)) {
		return !redirect.isTemporary || known.get(target) !== undefined;
	}
	if (redirect.isTemporary) return false;
	const others = rowsWithin(redirect, known)
		.map(([url]) => url)
		.filter((url) => url !== normalizeUrl(redirect.from) && pathOf(url) !== redirect.folder);
	const step = Math.ceil(others.length / SAMPLE_SIZE);
	const sample = others.sort().filter((_, place) => place % step === 0);
	const ends = (await Promise.all(sample.map((url) => fetcher.locate(url)))).filter(
		(end) => end !== null,
	);
	if (ends.length === 0) return !isWider(root, redirect);
	const elsewhere = ends.filter((end) => !sample.includes(end) && end !== normalizeUrl(target));
	return new Set(elsewhere).size * 2 >= ends.length;
}

export function rowsWithin(
	{ from, folder }: StartRedirect,
	known: KnownPages,
): [string, KnownPage][] {
	const rows = [...known.on((host) => siteOf(host) === siteOf(from))];
	return rows.filter(([url]) => isWithin(pathOf(url), folder));
}

function isWider({ folder }: Anchor, former: StartRedirect): boolean {
	return folder !== former.folder && former.folder.startsWith(folder);
}

function folderOf(url: string, row?: KnownPage): string {
	return (row?.state?.role === 'page' ? parentOf : asFolder)(pathOf(url));
}
