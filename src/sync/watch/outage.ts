import type { Problem } from '../../errors';
import type { PageItem } from '../../scrape/item';
import type { Job } from '../../scrape/job';
import type { PageVersion } from '../diff/page-diff';

const LONGEST_NOTICE = 600;
const NOTICE =
	/maintenance|unavailable|be (?:right )?back|back (?:soon|shortly)|database connection|(?:server|critical) error|went wrong|try again later|wartung|nicht erreichbar|indisponible|mantenimiento|manuten[çz]|onderhoud|underhåll|przerwa techniczna|технические работы|维护|維護|メンテナンス|점검/i;

/**
 * Some sites send their maintenance notice with status 200. It is short, says so in its title or first
 * line, and keeps no line of the page, whereas a status page that announces maintenance keeps its own.
 */
export function outageIn(page: PageItem, before: PageVersion, job: Job): Problem | null {
	const { title, fit_markdown } = page;
	if (job.options.includeSelectors.length > 0 || job.extraction) return null;
	if (fit_markdown.length > LONGEST_NOTICE) return null;
	const lines = fit_markdown.split('\n').filter(Boolean);
	const earlier = new Set(before.fit_markdown.split('\n').filter(Boolean));
	if (earlier.size < 2 || lines.some((line) => earlier.has(line))) return null;
	if (!NOTICE.test(`${title} ${lines[0]}`)) return null;
	return {
		code: 'content_missing',
		message: `The site sends a notice in place of the page ("${(lines[0] ?? title).replace(/^#+ /, '').slice(0, 80)}"). The page is compared again when it is back.`,
	};
}
