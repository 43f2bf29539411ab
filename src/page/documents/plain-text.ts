import { escapeUTF8 } from 'entities';
import { codeBlock } from './document-html';

const LIST_ITEM = /^\s*(?:[-*•]|\d{1,3}[.)]) /;

export function plainTextHtml(text: string): string {
	return text
		.replace(/\r\n?/g, '\n')
		.split(/\n\s*\n/)
		.map(paragraphHtml)
		.join('');
}

/** Where spaces line up columns or code, they are kept. */
function paragraphHtml(text: string): string {
	const lines = text.split('\n').filter((line) => line.trim());
	const indents = new Set(lines.slice(1).map((line) => line.search(/\S/)));
	const laidOut =
		(indents.size > 1 && !LIST_ITEM.test(lines[0])) ||
		lines.filter((line) => /\S( {3,}|\t)\S/.test(line)).length > 1;
	return laidOut
		? codeBlock('', text)
		: `<p>${lines.map((line) => escapeUTF8(line)).join('<br>')}</p>`;
}
