import { Text, type Element } from 'domhandler';

const MASKED_LINK = /\/cdn-cgi\/l\/email-protection(?:#([\da-f]+))?$/i;

/** The first byte is the key for the others. */
function unmask(hex: string): string {
	const bytes = Buffer.from(hex, 'hex');
	return Buffer.from(bytes.subarray(1).map((byte) => byte ^ bytes[0])).toString();
}

/**
 * Cloudflare replaces all that looks like an email address, `widget@2.3.1` included, with
 * "[email protected]", and a script puts it back. This does what that script does.
 */
export function unmaskAddress(element: Element): void {
	const { attribs } = element;
	const link = attribs.href?.includes('/cdn-cgi/') ? MASKED_LINK.exec(attribs.href) : null;
	if (link?.[1]) attribs.href = `mailto:${unmask(link[1])}`;
	if (!attribs['data-cfemail']) return;
	if (link && !link[1]) Object.assign(element, { name: 'span', attribs: {}, traits: undefined });
	const text = new Text(unmask(attribs['data-cfemail']));
	text.parent = element;
	element.children = [text];
}
