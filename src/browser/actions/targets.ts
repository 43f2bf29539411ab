import type { Locator, Page } from 'playwright-core';

/** What is to be done with the element, which decides what its name can stand for. */
export type Purpose = 'click' | 'fill' | 'wait';

const TAGS = new Set(
	`a abbr address article aside audio b blockquote body br button canvas caption cite code data dd
	del details dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6
	head header hr html i iframe img input ins label legend li link main mark menu meta meter nav
	object ol option output p path picture pre progress script search section select small source
	span strong style sub summary sup svg table tbody td textarea tfoot th thead time title tr u ul
	video`.split(/\s+/),
);

const QUOTED = /^["'“„‘«]\s*([^"]+?)\s*["'”“’»]$/;
const SELECTOR_SIGNS = /^(?:[.#:]\S|\*|\w+=|\(*\/)|>>\s*\S|\[|[\w)*-][.#:]+[a-z_-]|\s[.#:][a-z_-]/i;
const ANY_TAGS = /^[a-z][\w-]*(?:(?:\s*[>+~,]\s*|\s+)[a-z][\w-]*)*$/i;
/** What stands around a name on a page without being part of it, as in "Email *" and "Next »". */
const ORNAMENT = '[\\s*:.…+<>«»‹›←→↓▼▾]*';
const FIELDS =
	'input:not([type=submit], [type=button], [type=checkbox], [type=radio]), textarea, select, [contenteditable]';
const NEXT_FIELD =
	'xpath=following::*[self::input[not(@type="hidden")] or self::textarea or self::select][1]';

/** Whether the user wrote a selector, such as `.more` or `nav a`, and not words of the page. */
export function isSelector(target: string): boolean {
	if (QUOTED.test(target)) return false;
	const isTag = (word: string): boolean =>
		TAGS.has(word) || /^(?:[a-z][a-z\d]*(?:-[a-z\d]+)+|\*)$/.test(word);
	const words = target.match(/[^\s>+~,]+/g);
	return SELECTOR_SIGNS.test(target) || (words?.every(isTag) ?? false);
}

/** The ways to read a target, the most likely first. */
export function locatorsFor(page: Page, target: string, purpose: Purpose): Locator[] {
	const quoted = QUOTED.exec(target)?.[1];
	if (quoted) return byName(page, whole(quoted), purpose);
	// A word such as "search" or "Details" may be either. A wait must not end at the word "video".
	const byWholeName = (): Locator[] => byName(page, whole(target), purpose);
	if (isSelector(target))
		return [page.locator(target), ...(purpose === 'wait' ? [] : byWholeName())];
	const asTags = ANY_TAGS.test(target) ? [page.locator(target)] : [];
	return [...byWholeName(), ...byName(page, target, purpose), ...asTags];
}

function whole(name: string): RegExp {
	const literal = name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
	return new RegExp(`^${ORNAMENT}${literal.replace(/['’]/g, "['’]")}${ORNAMENT}$`, 'i');
}

/** A string matches a part of a name, so for a click or a field it is tried on controls only. */
function byName(page: Page, name: string | RegExp, purpose: Purpose): Locator[] {
	const text = page.getByText(name);
	const labelled = page.getByLabel(name).or(page.getByPlaceholder(name));
	const isWhole = name instanceof RegExp;
	if (purpose === 'wait') return [text.or(labelled)];
	if (purpose === 'fill')
		return [labelled.and(page.locator(FIELDS)), ...(isWhole ? [text.locator(NEXT_FIELD)] : [])];
	const controls = (['button', 'tab', 'link'] as const).map((role) =>
		page.getByRole(role, { name }),
	);
	return [...controls, ...(isWhole ? [text, labelled] : [])];
}
