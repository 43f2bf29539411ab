import type { Element } from 'domhandler';
import { imageAddress, isTrackingPixel } from './images';
import type { Page } from './page';
import { collapseSpace, textOf } from './text';
import { eachElement, isElement } from './tree';

export interface MediaItem {
	src: string;
	alt: string;
	/** The caption of its figure, or else its title. */
	desc: string;
	width: number | null;
	height: number | null;
}

export interface Media {
	images: MediaItem[];
	videos: MediaItem[];
	audios: MediaItem[];
}

/** The images, videos and sounds of the page's content, each address once, in page order. */
export function findMedia(page: Page): Media {
	const media: Media = { images: [], videos: [], audios: [] };
	const seen = new Set<string>();
	const captions = new Map<Element, string>();
	const add = (list: MediaItem[], src: string | null, element: Element): void => {
		if (src === null || seen.has(src)) return;
		seen.add(src);
		const { alt, title, width, height, 'aria-label': label } = element.attribs;
		list.push({
			src,
			alt: collapseSpace(alt ?? label ?? ''),
			desc: captionOf(element, captions) || collapseSpace(title ?? ''),
			width: pixels(width),
			height: pixels(height),
		});
	};
	const visit = (element: Element): boolean => {
		const { name, attribs } = element;
		if (name === 'template' || page.excluded.has(element)) return false;
		const player = name === 'source' ? (element.parent as Element) : element;
		const written = attribs.src || attribs['data-src'];
		if (name === 'img' && !isTrackingPixel(element)) {
			add(media.images, imageAddress(element, page.baseUrl), element);
		} else if (written && (player.name === 'video' || player.name === 'audio')) {
			add(media[`${player.name}s`], page.resolve(written), player);
		} else if (written && name === 'iframe' && isPlayer(element)) {
			add(media.videos, page.resolve(written), element);
		}
		return true;
	};
	for (const root of page.roots) if (visit(root)) eachElement(root, visit);
	return media;
}

/** Embedded players ask for the permissions that playing takes. */
function isPlayer({ attribs }: Element): boolean {
	if (/\bmaps?\b/.test(attribs.src ?? '')) return false;
	return 'allowfullscreen' in attribs || /autoplay|picture-in-picture/.test(attribs.allow ?? '');
}

function captionOf(element: Element, known: Map<Element, string>): string {
	let figure = element.parent;
	while (isElement(figure) && figure.name !== 'figure') figure = figure.parent;
	if (!isElement(figure)) return '';
	if (!known.has(figure)) {
		const caption = figure.children.filter(isElement).find(({ name }) => name === 'figcaption');
		known.set(figure, caption ? textOf(caption) : '');
	}
	return known.get(figure)!;
}

function pixels(written: string | undefined): number | null {
	return written !== undefined && /^\d+(?:px)?$/.test(written) ? parseInt(written, 10) : null;
}
