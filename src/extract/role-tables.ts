import { Element } from 'domhandler';
import { appendChild } from 'domutils';
import { eachElement } from '../page/tree';

const CELL_ROLES = new Map([
	['cell', 'td'],
	['gridcell', 'td'],
	['columnheader', 'th'],
	['rowheader', 'th'],
]);

export const isRoleTable = ({ name, attribs }: Element): boolean =>
	name !== 'table' && /^(table|grid|treegrid)$/.test(attribs.role);

/** A `<table>` with copies of the cells of one that is built from ARIA roles. */
export function asTable(source: Element): Element {
	const table = new Element('table', {});
	const body = new Element('tbody', {});
	appendChild(table, body);
	eachElement(source, (element) => {
		const { role, 'aria-colspan': colspan = '1', 'aria-rowspan': rowspan = '1' } = element.attribs;
		if (role === 'row') appendChild(body, new Element('tr', {}));
		const name = CELL_ROLES.get(role);
		if (!name || !body.lastChild) return true;
		const cell = new Element(name, { colspan, rowspan }, element.children).cloneNode(true);
		appendChild(body.lastChild as Element, cell);
		return false;
	});
	return table;
}
