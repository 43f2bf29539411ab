import { Element, Text, type ParentNode } from 'domhandler';

/** What one walk of the whole tree finds. On a large page the walk costs more than all that is done on the way. */
export interface Survey {
	/** These three are without scripts, styles and templates. */
	texts: string[];
	/** As written, since the relative links of a copy lead elsewhere than the original's. */
	hrefs: string[];
	sources: string[];
	/** The `<meta>` tags that may speak to crawlers, as `name: content`. */
	directives: string[];
	/** Images and the elements with an address, in page order. */
	pointers: Element[];
}

const UNSEEN = new Set(['script', 'style', 'template', 'link']);

export function surveyOf(tree: ParentNode): Survey {
	const survey: Survey = { texts: [], hrefs: [], sources: [], directives: [], pointers: [] };
	const walk = ({ children }: ParentNode, isSeen: boolean): void => {
		for (let at = 0; at < children.length; at++) {
			const node = children[at];
			if (node instanceof Element) walk(node, note(node, isSeen, survey));
			else if (isSeen && node instanceof Text) survey.texts.push(node.data);
		}
	};
	walk(tree, true);
	return survey;
}

/** Says whether the element's content is seen. */
function note(element: Element, isInSeen: boolean, survey: Survey): boolean {
	const { name, attribs } = element;
	const { href, src } = attribs;
	if ((href ?? src) !== undefined || name === 'img' || name === 'object')
		survey.pointers.push(element);
	if (!isInSeen || UNSEEN.has(name)) return false;
	if (href) survey.hrefs.push(href);
	if (src) survey.sources.push(src);
	if (name !== 'meta') return true;
	if (attribs.name && /no(ne|index|follow)/i.test(attribs.content))
		survey.directives.push(`${attribs.name}: ${attribs.content}`);
	return false;
}
