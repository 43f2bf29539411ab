import type { CrawlLink } from '../../scrape/signals/references';

const NUMBERED = String.raw`v?\d+(?:\.(?:\d+|x))+(?:[-.]\w+)?|v\d+`;
const CURRENT = 'latest|stable|current';
const UNRELEASED = 'next|dev|devel|nightly|main|master|unreleased|canary|beta|edge|legacy|old';
const VERSION = new RegExp(`^(?:${NUMBERED}|${CURRENT}|${UNRELEASED})$`, 'i');
const STATUS = `${CURRENT}|${UNRELEASED}|lts|alpha|rc|preview|deprecated|archived?|docs|version|release|branch`;
/** "2.1 (LTS)" and "Next 🚧", but not the chapters "2.1 Setup" and "Edge Functions". */
const LABEL = new RegExp(
	String.raw`^(?:version |release )?(?:${NUMBERED}|\d{1,2}|${CURRENT}|${UNRELEASED})(?![\w.])(?:\P{L}{0,12}(?:${STATUS})|\s*[(\[].{1,25})?\P{L}{0,12}$`,
	'iu',
);
const RELEASED = new RegExp(String.raw`\d|${CURRENT}`, 'i');
/** Only in a manual is a bare number a version. */
const MANUAL = /\/(?:docs?|documentation|manuals?|api|reference)\/$/i;
/** Here each version's page says something else. */
const PER_VERSION =
	/\/(?:releases?|release[-_]notes|change(?:log|s)|news|blog|whats-?new|downloads?|upgrad\w+|migrat\w+)\//i;

/** The folders of one manual's versions. `own` is empty for the one that has no folder of its own. */
export interface Versions {
	own: string;
	others: string[];
}

/** Reads a version switcher: links, named for versions, to one page in several of them. */
export function versionsOffered(
	page: string,
	links: readonly CrawlLink[],
	isStart: boolean,
): Versions[] {
	const labelled = links.filter(({ text, region }) => region !== 'main' && LABEL.test(text));
	// "Dev" or "Legacy" alone is a section.
	if (!labelled.some(({ text }) => RELEASED.test(text))) return [];
	const addresses = [page, ...labelled.map(({ href }) => href)].map((url) =>
		url.replace(/\/$/, ''),
	);
	const linked = new Set(
		[page, ...links.map(({ href }) => href)].map((url) => url.replace(/\/$/, '')),
	);
	const groups = new Map<string, Set<string>>();
	for (const parts of addresses.map((url) => url.split('/'))) {
		const place = parts.findIndex(
			(part, at) =>
				at > 2 &&
				(VERSION.test(part) ||
					(/^\d\d?$/.test(part) && MANUAL.test(`${parts.slice(0, at).join('/')}/`))),
		);
		const [base, rest] = [`${parts.slice(0, place).join('/')}/`, parts.slice(place + 1).join('/')];
		if (place < 0 || PER_VERSION.test(base) || (/^(index\.\w+)?$/.test(rest) && !MANUAL.test(base)))
			continue;
		const group = groups.get(`${base} ${rest}`) ?? new Set();
		groups.set(`${base} ${rest}`, group.add(parts[place]));
		if (linked.has((base + rest).replace(/\/$/, ''))) group.add('');
	}
	return [...groups]
		.filter(([, versions]) => versions.size > 1)
		.map(([key, versions]) => {
			const [base] = key.split(' ');
			const all = [...versions];
			const shown = all.find((it) => it && `${page}/`.startsWith(`${base}${it}/`));
			const current =
				all.find((it) => it === '') ?? all.find((it) => new RegExp(`^(${CURRENT})$`).test(it));
			const newest = all
				.filter((it) => /\d/.test(it))
				.sort(new Intl.Collator('en', { numeric: true }).compare)
				.at(-1);
			const own = (isStart ? shown : undefined) ?? current ?? shown ?? newest ?? all[0];
			const others = all.filter((it) => it !== own).map((it) => (it ? `${base}${it}/` : base));
			return { own: own && `${base}${own}/`, others };
		});
}
