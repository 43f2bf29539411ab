import type { ReplyHeaders } from '../net/headers';
import type { FetchOptions } from '../options/fetch';
import { botName } from '../fetch/robots/robots-rules';

interface Directives {
	noindex: boolean;
	nofollow: boolean;
}

/** Directives that have a value, which could be taken for the name of a crawler. */
const WITH_VALUE = /^(max-[\w-]+|unavailable_after)$/;

/** What X-Robots-Tag and a page's `<meta>` tags ask of this crawler, if it respects robots. */
export function directivesOf(
	headers: ReplyHeaders,
	tags: readonly string[],
	options: FetchOptions,
): Directives {
	const lines = options.respectRobots ? [headers['x-robots-tag'] ?? [], tags].flat() : [];
	const asked = new Set<string>();
	for (const line of lines) {
		let audience = 'robots';
		for (const part of line.toLowerCase().split(',')) {
			const [, name, rest] = /^\s*(?:([^:\s]+)\s*:)?([^]*)/.exec(part)!;
			if (name && WITH_VALUE.test(name)) continue;
			audience = name ?? audience;
			if (audience !== 'robots' && audience !== botName(options.userAgent).toLowerCase()) continue;
			// "max-image-preview: none" says nothing about indexing.
			for (const word of rest.replace(/:\s*\S+/g, '').split(/[\s;]+/)) asked.add(word);
		}
	}
	const none = asked.has('none');
	return { noindex: none || asked.has('noindex'), nofollow: none || asked.has('nofollow') };
}
