/** An app that routes by the fragment names a page with it: `#/guide` or `#!/guide`. `#/` is its home. */
const HASH_ROUTE = /^#!?\/[^?]/;

/** An address without its fragment, unless that is a hash route, and so part of which page it is. */
export function withoutAnchor(href: string): string {
	const hash = href.indexOf('#');
	return hash < 0 || HASH_ROUTE.test(href.slice(hash)) ? href : href.slice(0, hash);
}
