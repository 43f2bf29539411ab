import { escapeLineStart, escapeText, hazardsIn } from '../markdown/escape';
import type { Block } from '../page/page';
import { nameOf } from './outline';
import { countTokens } from './tokens';

/** The line that opens a chunk, such as "Guide > Water > Hoses". */
export interface Breadcrumb {
	text: string;
	tokens: number;
	/** The names that it shows in full. */
	names: readonly string[];
}

export const NO_BREADCRUMB: Breadcrumb = { text: '', tokens: 0, names: [] };

const LONGEST_NAME = 160;
/** The line may take this share of a chunk. */
const SHARE = 0.4;

function shortened(name: string): string {
	return name.length > LONGEST_NAME
		? `${name.slice(0, LONGEST_NAME).replace(/\p{Surrogate}$/u, '')}…`
		: name;
}

/** Where the line is too long, the outer headings go first, and then the title. */
function breadcrumb(title: string, path: readonly Block[], budget: number): Breadcrumb {
	const names = [...new Set([title, ...path.map(nameOf)])].filter(Boolean).map(shortened);
	while (names.length > 0) {
		const line = names.join(' > ');
		const text = escapeLineStart(escapeText(line, hazardsIn(line), false));
		const tokens = countTokens(text) + 1;
		if (tokens <= budget * SHARE) return { text, tokens, names };
		names.splice(names.length > 2 ? 1 : 0, 1);
	}
	return NO_BREADCRUMB;
}

/** Writes the line for each path of one page, once. */
export function breadcrumbs(title: string, budget: number): (path: readonly Block[]) => Breadcrumb {
	const known = new Map<Block | undefined, Breadcrumb>();
	return (path) => {
		let line = known.get(path.at(-1));
		if (!line) known.set(path.at(-1), (line = breadcrumb(title, path, budget)));
		return line;
	};
}
