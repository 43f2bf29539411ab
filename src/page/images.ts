import type { Element } from 'domhandler';
import { resolveUrl } from './links/address';
import { isElement } from './tree';

/** Where lazy loaders keep the address while `src` holds a placeholder or a blurred preview. */
const LAZY_SOURCES = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'data-lazyload'];
/** Trusted only when `src` is of no use, since these also hold hover and error pictures. */
const OTHER_SOURCE = /^(?:data|nitro|lazy).*(?:src|echo|url|image|img)$/;
const PLACEHOLDER =
	/(?:^|[/_-])(?:blank|spacer|pixel|placeholder|transparent|loading|loader|spinner|empty|dummy|lazy|1x1|clear|grey)[\w-]{0,20}\.(?:gif|png|svg)(?:$|\?)/i;
/** An address may hold commas, so a candidate ends at white space (HTML, 4.8.4.3.10). */
const CANDIDATE = /[\s,]*(?![\s,])(\S*[^\s,])(?:,+|\s+([\d.]*)[^,]*|$)/gy;

/** The absolute address of the picture that a reader ends up seeing, or null if it has none. */
export function imageAddress(image: Element, baseUrl: string | null): string | null {
	const written = imageSource(image);
	return written === null ? null : resolveUrl(written, baseUrl);
}

/** The same address as the page wrote it. */
export function imageSource(image: Element): string | null {
	const { attribs } = image;
	for (const name of LAZY_SOURCES) if (isAddress(attribs[name])) return attribs[name];
	if (attribs['data-src']?.includes('{width}')) {
		// Shopify's script fills in one of the listed widths.
		const width = attribs['data-widths']?.match(/\d+/g)?.at(-1);
		if (width) return attribs['data-src'].replace('{width}', width);
	}
	const { src } = attribs;
	const lazySet = 'data-srcset' in attribs || 'data-lazy-srcset' in attribs;
	const largest = lazySet || !isReal(src) || PLACEHOLDER.test(src) ? largestCandidate(image) : src;
	if (largest) return largest;
	if (isReal(src) && !PLACEHOLDER.test(src)) return src;
	for (const name in attribs)
		if (OTHER_SOURCE.test(name) && isAddress(attribs[name])) return attribs[name];
	if (isElement(image.parent) && image.parent.name === 'picture') {
		for (let source = image.prev, left = 32; source && left > 0; source = source.prev, left--) {
			const candidate = isElement(source) && source.name === 'source' && largestCandidate(source);
			if (candidate) return candidate;
		}
	}
	return isReal(src) && attribs.alt && !followedByFallback(image) ? src : null;
}

/** Whether the next element is a `<noscript>`, where lazy loaders repeat the image. */
function followedByFallback(image: Element): boolean {
	const next = isElement(image.next) ? image.next : image.next?.next;
	return isElement(next) && next.name === 'noscript';
}

export function isTrackingPixel({ attribs }: Element): boolean {
	const tiny = /^[01](?:px)?$/;
	return tiny.test(attribs.width ?? '') && tiny.test(attribs.height ?? '') && !attribs['data-src'];
}

function isAddress(value: string | undefined): boolean {
	// Braces are a template for a script to fill in.
	return isReal(value) && /[./]/.test(value) && !value.includes('{');
}

function isReal(address: string | undefined): address is string {
	return address !== undefined && !/^\s*(?:data:|blob:|about:|#|$)/i.test(address);
}

function largestCandidate({ attribs }: Element): string | null {
	const srcset = attribs['data-srcset'] ?? attribs['data-lazy-srcset'] ?? attribs.srcset;
	if (!srcset) return null;
	let largest: string | null = null;
	let largestSize = 0;
	for (const [, address, descriptor] of srcset.matchAll(CANDIDATE)) {
		const size = Number(descriptor) || 1;
		if (size > largestSize && isReal(address)) [largest, largestSize] = [address, size];
	}
	return largest;
}
