import robotsParser from 'robots-parser';
import { normalizeEscapes } from '../../net/escapes';

type Robot = ReturnType<typeof robotsParser>;

/** What a site's robots.txt says to one crawler. */
export interface RobotsRules {
	allows(url: URL): boolean;
	crawlDelayMs: number;
	sitemaps: string[];
	/** Roughly how many characters it holds. */
	size: number;
}

/** Rules and wildcards times a path's length. No real site comes near, and more would stall n8n. */
const MAX_MATCHING_STEPS = 50_000_000;

/** The products that a User-Agent names to look like a browser. */
const BROWSER_TOKEN =
	/^(mozilla|applewebkit|khtml|gecko|chrome|chromium|safari|firefox|version|mobile|edg|opr)$/i;

/** The name that rules are matched to: `DocsBot` of `Mozilla/5.0 (compatible; DocsBot/1.0)`. */
export function botName(userAgent: string): string {
	const declared = /compatible;\s*([\w.-]+)/i.exec(userAgent)?.[1];
	const products = userAgent.replace(/\([^)]*\)/g, ' ').split(/\s+/);
	const names = products.map((product) => /^[\w.-]*/.exec(product)?.[0] ?? '');
	return declared ?? names.find((name) => name && !BROWSER_TOKEN.test(name)) ?? '*';
}

/** A site that addresses Crawl4AI means a crawler that carries that name too, unless it addresses it in full. */
function groupName(file: string, name: string): string {
	if (!/crawl4ai/i.test(name)) return name;
	const agents = [...file.matchAll(/^[ \t]*user-agent[ \t]*:[ \t]*([\w.-]+)/gim)];
	return agents.some(([, agent]) => agent.toLowerCase() === name.toLowerCase()) ? name : 'crawl4ai';
}

export function readRobots(origin: string, bytes: Uint8Array, userAgent: string): RobotsRules {
	const file = new TextDecoder().decode(bytes);
	const name = groupName(file, botName(userAgent));
	const parse = (text: string): Robot => robotsParser(`${origin}/robots.txt`, text);
	const { rules, delays } = splitGroups(file, name);
	const passes = rules.split(/[*\n]/).length;
	const written = parse(rules);
	const plain = normalizeEscapes(rules) === rules ? written : parse(normalizeEscapes(rules));
	return {
		allows({ pathname, search }) {
			// RFC 9309, 2.2.2: robots.txt itself is always allowed.
			if (pathname === '/robots.txt') return true;
			const path = escapeOptional(pathname + search);
			if (passes * path.length > MAX_MATCHING_STEPS) return false;
			if (written.isAllowed(origin + path, name) === false) return false;
			// The RFC reads %7E as ~, and Google does not. A URL must be allowed either way.
			const sameAgain = plain === written && normalizeEscapes(path) === path;
			return sameAgain || plain.isAllowed(origin + normalizeEscapes(path), name) !== false;
		},
		crawlDelayMs: Math.max(0, (parse(delays).getCrawlDelay(name) ?? 0) * 1000),
		sitemaps: written.getSitemaps().flatMap((href) => URL.parse(href, origin)?.href ?? []),
		size: rules.length,
	};
}

/**
 * The parser ends a run of User-agent lines at any other line, where the RFC ends it only at a rule
 * (2.2.4). So rules are read without the other lines, and Crawl-delay, which is no rule, on its own.
 * It also copies each rule for each name of its group, so all other crawlers get one name.
 */
function splitGroups(text: string, name: string): { rules: string; delays: string } {
	const [rules, delays, sitemaps]: string[][] = [[], [], []];
	const ours = ['*', name.toLowerCase()];
	for (const line of text.split(/\r\n|\r|\n/)) {
		const [, key = '', value = ''] = /^\s*([a-z-]+)\s*:\s*([^#]*)/i.exec(line) ?? [];
		switch (key.toLowerCase()) {
			case 'user-agent': {
				const named = /^(\*(?!\S)|[\w.-]+)/.exec(value)?.[0].toLowerCase() ?? '';
				const agent = `user-agent: ${ours.includes(named) ? named : '?'}`;
				addAgent(rules, agent);
				addAgent(delays, agent);
				break;
			}
			case 'allow':
			case 'disallow':
				rules.push(`${key}: ${escapeOptional(value.trim())}`);
				delays.push('allow:');
				break;
			case 'crawl-delay':
				delays.push(`${key}: ${parseFloat(value)}`);
				break;
			case 'sitemap':
				sitemaps.push(line);
		}
	}
	return { rules: [...rules, ...sitemaps].join('\n'), delays: delays.join('\n') };
}

function addAgent(lines: string[], agent: string): void {
	let start = lines.length;
	while (lines[start - 1]?.startsWith('user-agent')) start--;
	if (!lines.includes(agent, start)) lines.push(agent);
}

/** Escapes what URLs escape only at times, so that a rule and a URL agree. */
function escapeOptional(path: string): string {
	return path.replace(
		/['[\]|^`{}\\]/g,
		(character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
	);
}
