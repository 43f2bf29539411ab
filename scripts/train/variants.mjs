import { append, removeElement } from 'domutils';
import { escapeUTF8 } from 'entities';
import { bodyOf, eachElement, parseTree } from '../../dist/src/page/tree.js';
import { partOf } from './pages.mjs';

const LANDMARK = /^(main|article|section|nav|aside|header|footer|figure|figcaption|time)$/;
const SHORT_STORY = 350;

/** Another letter for each, so that names still tell elements apart but mean nothing. */
const scramble = (name) =>
	name.replace(/[a-z]/gi, (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) * 7) % 26)));

/** As pages were written before HTML5, with names in another language or with hardly any. */
function oldMarkup({ tree }, { page }) {
	const [isNameless, lacksHeadings] = ['nameless', 'headings'].map(
		(trait) => partOf(page, 3, trait) === 0,
	);
	eachElement(tree, (element) => {
		const { name } = element;
		const attribs = (element.attribs = { ...element.attribs });
		if (name === 'meta' && attribs.property) element.attribs = {};
		if (LANDMARK.test(name)) element.name = name === 'time' ? 'span' : 'div';
		for (const key of ['role', 'itemprop', 'data-testid']) delete attribs[key];
		for (const key of ['class', 'id'])
			if (attribs[key]) attribs[key] = scramble(attribs[key].split(/[\s_-]/)[0]);
		if (isNameless) delete attribs.class;
		if (lacksHeadings && /^h\d$/.test(name)) [element.name, attribs.class] = ['div', `x${name}`];
	});
	return page.main_content;
}

const start = (text, length) => escapeUTF8(text.slice(0, length));
/** What follows a story, each made from a text and its number. */
const FOLLOWERS = [
	(text, n) =>
		`<li><img src="/${n}.jpg"><h3><a href="/n/${n}">${start(text.slice(9), 60)}</a></h3><p>${start(text, 400)}</p></li>`,
	(text, n) =>
		`<div class="xa"><div>1${n}:05</div><a href="/n/${n}"><b>${start(text.slice(9), 70)}</b></a><div>${start(text, 250)}</div></div>`,
	(text, n) =>
		`<div class="xb"><div><b>${scramble(`name${'abc'.repeat(n % 3)}`)}${n}</b> 0${n}.03.2012 1${n}:20</div><div class="xc">${start(text, 600)}</div></div>`,
	(text, n) =>
		`<div><div><a href="/u/${n}">guest${n}</a></div><div>2012-03-1${n} 09:1${n}</div><p>${start(text, 600)}</p><div><a href="#">+${n}</a></div></div>`,
];

/** Cuts a story after its first paragraphs. On some pages the rest comes back as teasers or comments. */
function shortStory({ blocks }, { page, labels, layout }) {
	const last = labels.findLastIndex((label, at) => label > 0.5 && layout.texts.size[at] > 60);
	const [left, cut] = [[], []];
	let size = 0;
	for (const block of blocks.slice(layout.title + 1, last + 1)) {
		if (size > SHORT_STORY) block.nodes.forEach(removeElement);
		if (labels[block.index] <= 0.5) continue;
		(size > SHORT_STORY ? cut : left).push(block);
		size += layout.texts.size[block.index];
	}
	const write = FOLLOWERS[partOf(page, 2 * FOLLOWERS.length, 'follower')];
	const texts = cut.map(({ text }) => text).filter((text) => text.length > 80);
	let box = left.at(-1)?.element;
	for (let up = partOf(page, 3, 'depth'); up >= 0 && box?.parent?.parent?.parent; up--)
		box = box.parent;
	if (write && box && texts.length > 2)
		append(
			box,
			bodyOf(parseTree(`<div>${texts.slice(0, 9).map(write).join('')}</div>`)).firstChild,
		);
	return left.map(({ text }) => text).join('\n');
}

/**
 * The sets have few short stories and few old pages, so some of their articles are made into such.
 * `change` alters a page's tree and gives its true text. One in so many domains of a set get it.
 */
export const VARIANTS = {
	'old markup': { change: oldMarkup, oneIn: { articles: 1, wcxb: 4, forums: 2, multilingual: 3 } },
	'short story': { change: shortStory, oneIn: { articles: 1, wcxb: 4 } },
};

export function variantsOf(page) {
	if (page.set === 'wcxb' && page.page_type !== 'article') return [];
	return Object.keys(VARIANTS).filter((name) => {
		const oneIn = VARIANTS[name].oneIn[page.set];
		return oneIn && partOf(page, oneIn, name) === 0;
	});
}
