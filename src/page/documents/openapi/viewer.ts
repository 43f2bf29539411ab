import { textContent } from 'domutils';
import { textLength } from '../../display/display';
import type { Page } from '../../page';
import { bodyOf, eachElement } from '../../tree';

/** Where an API's description is: in the text at hand, or at one of these addresses, as written. */
export interface ApiLeads {
	embedded?: string;
	addresses: string[];
}

const VIEWER_ELEMENT = /^(?:redoc|rapi-doc|elements-api)$/;
const VIEWER_ID = /^(?:swagger-ui|redoc-container)$/;
/** The scripts that configure Swagger UI, as its own package, Express, NestJS and ASP.NET name them. */
const SETTINGS_SCRIPT = /(?:^|\/)(?:swagger-initializer|swagger-ui-init|index)\.js(?:\?|$)/;
const MAX_OWN_TEXT = 600;
const MAX_ADDRESSES = 20;

/** Null unless the page is Swagger UI, Redoc or the like, which show a description that a script loads. */
export function viewerLeads(page: Page): ApiLeads | null {
	// A page with text of its own is more than a frame for the viewer.
	if (textLength(bodyOf(page.tree), MAX_OWN_TEXT) >= MAX_OWN_TEXT) return null;
	let isViewer = false;
	let code = '';
	const [named, scripts]: string[][] = [[], []];
	eachElement(page.tree, (element) => {
		const { name, attribs } = element;
		if (/^(?:pre|code|template)$/.test(name)) return false;
		if (VIEWER_ELEMENT.test(name) || VIEWER_ID.test(attribs.id)) {
			isViewer = true;
			named.push(attribs['spec-url'] ?? attribs.apidescriptionurl);
		} else if (name === 'script' && SETTINGS_SCRIPT.test(attribs.src)) scripts.push(attribs.src);
		else if (name === 'script' && /swagger|redoc/i.test(textContent(element)))
			code += `${textContent(element)}\n`;
		return true;
	});
	if (!isViewer) return null;
	const { embedded, addresses } = leadsIn(code);
	return { embedded, addresses: [...named.filter(Boolean), ...addresses, ...scripts] };
}

/** Reads a viewer's settings, in a script or in JSON, without running them. */
export function leadsIn(code: string): ApiLeads {
	const valuesOf = (pattern: RegExp): string[] =>
		[...code.matchAll(pattern)].map(([, value]) => value.replaceAll('\\/', '/'));
	const settings = valuesOf(/\bconfigUrl["']?\s*:\s*["'`]([^"'`\s]+)["'`]/g);
	const direct = valuesOf(/(?:\burl["']?\s*:|Redoc\.init\()\s*["'`]([^"'`\s]+)["'`]/g);
	const start = /\b(?:swaggerDoc|spec)["']?\s*[:=]\s*(?=\{\s*")/.exec(code);
	// Beside further settings or an embedded description, `url` is still that of Swagger's sample.
	if (start) return { embedded: objectAt(code, start.index + start[0].length), addresses: [] };
	return {
		addresses: [...new Set(settings.length > 0 ? settings : direct)].slice(0, MAX_ADDRESSES),
	};
}

function objectAt(code: string, start: number): string | undefined {
	let depth = 0;
	for (const { 0: token, index } of code.slice(start).matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g)) {
		depth += token === '{' ? 1 : token === '}' ? -1 : 0;
		if (depth === 0) return code.slice(start, start + index + 1);
	}
	return undefined;
}
