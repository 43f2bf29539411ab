import { Text, type Element } from 'domhandler';
import type { Page } from '../../page/page';
import { collapseSpace } from '../../page/text';
import { isElement } from '../../page/tree';
import { measureElements } from '../auto/element-stats';
import { findMainList } from '../auto/lists';
import { classesOf, kindOf } from '../auto/naming';

/** Markup has fewer characters to a token than prose. */
const CHARS_PER_TOKEN = 3;
const TELLING_ATTRIBUTE = /^(id|href|src|alt|title|datetime|content|itemprop|data-[\w-]{1,20})$/;

/** From the fullest view to the barest. Elements at or below `weight` are left out. */
const VIEWS = [
	{ repeats: 12, chars: 120, standing: 0 },
	{ repeats: 3, chars: 80, standing: 0.2 },
	{ repeats: 2, chars: 40, standing: 0.2 },
];

const escaped = (text: string): string =>
	text.replace(/[<>']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The page's markup, cut down to what a model needs in order to write selectors for it. */
export function outlineOf(page: Page, tokens: number): string {
	const stats = measureElements(page);
	const room = tokens * CHARS_PER_TOKEN;

	function write(element: Element, view: (typeof VIEWS)[number]): string {
		const contents = stats.get(element);
		if (!contents || contents.chars + contents.images + contents.links === 0) return '';
		if (contents.standing <= view.standing) return '';
		const seen = new Map<string, number>();
		const inner = element.children.map((child) => {
			if (child instanceof Text) return escaped(collapseSpace(child.data).slice(0, view.chars));
			if (!isElement(child)) return '';
			const kind = kindOf(child);
			const count = seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind)!;
			// A row's cells are alike in name only.
			if (count <= view.repeats || /^t[dh]$/.test(child.name)) return write(child, view);
			return count === view.repeats + 1 ? '<!-- more like it -->' : '';
		});
		const attributes = Object.entries(element.attribs)
			.filter(([name]) => TELLING_ATTRIBUTE.test(name))
			.slice(0, 4)
			.map(([name, value]) => [name, value.slice(0, view.chars)]);
		const classes = classesOf(element).slice(0, 3).join(' ');
		if (classes) attributes.unshift(['class', classes]);
		const written = attributes.map(([name, value]) => ` ${name}='${escaped(value)}'`).join('');
		const end = element.name === 'img' ? '' : `</${element.name}>`;
		return `<${element.name}${written}>${inner.join('')}${end}`;
	}

	let outline = '';
	for (const view of VIEWS) {
		outline = page.roots.map((root) => write(root, view)).join('');
		if (outline.length <= room) return outline;
	}
	// When even the barest view is too long, the main list must not be what is cut off.
	const list = findMainList(stats)?.leads[0].parent;
	const focus = isElement(list) ? write(list, VIEWS[1]).slice(0, room * 0.7) : '';
	return `${outline.slice(0, room - focus.length)}\n<!-- further down -->\n${focus}`;
}
