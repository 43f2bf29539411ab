import { parse } from 'parse5';
import { parseTree } from '../../src/page/tree';

const attributes = (pairs) =>
	pairs.map(([name, value]) => ` ${name.toLowerCase()}=${JSON.stringify(value)}`).join('');

/** Our tree, in a form that shows every node. It throws if the nodes' pointers disagree. */
export function ourOutline(html) {
	const write = (node) => {
		if (node.type === 'text') return JSON.stringify(node.data);
		if (node.type === 'comment') return `<!${node.data}>`;
		node.children.forEach((child, place) => {
			const [prev = null, next = null] = [node.children[place - 1], node.children[place + 1]];
			if (child.parent !== node || child.prev !== prev || child.next !== next) {
				throw new Error(`A child of <${node.name}> is linked wrongly`);
			}
		});
		const inside = node.children.map(write).join('');
		return `<${node.name}${attributes(Object.entries(node.attribs))}>${inside}</>`;
	};
	return write(parseTree(html).children[0]);
}

/** The same for parse5, which implements the HTML standard in full. */
export function standardOutline(html) {
	const write = (node) => {
		if (node.nodeName === '#text') return JSON.stringify(node.value);
		if (node.nodeName === '#comment') return `<!${node.data}>`;
		const inside = (node.content ?? node).childNodes.map(write).join('');
		const pairs = node.attrs.map(({ name, value }) => [name, value]);
		return `<${node.tagName.toLowerCase()}${attributes(pairs)}>${inside}</>`;
	};
	return write(parse(`<!doctype html>${html}`).childNodes.find((node) => node.tagName));
}
