import type { Element } from 'domhandler';
import { isBlockName } from '../../page/display/display';
import { compileSearch } from '../../page/selector';
import { textOf } from '../../page/text';
import { eachElement, isElement } from '../../page/tree';
import { namesOf } from '../names';
import type { ElementStats } from './element-stats';
import { classWorth, placeStep, stepsFor } from './naming';

/** What one selector finds in a sample of the records. */
export interface Column {
	/** Empty for the record itself. */
	selector: string;
	cells: Element[];
	texts: string[];
	/** The share of the records that have it. */
	coverage: number;
}

/** The share of a column's cells that pass a test. */
export const share = (
	{ cells, texts }: Column,
	test: (cell: Element, text: string) => unknown,
): number => cells.filter((cell, index) => test(cell, texts[index])).length / cells.length;

export const variety = (values: unknown[]): number => new Set(values).size / values.length;

export const named = (column: Column, names: RegExp): number =>
	share(column, (cell) => names.test(namesOf(cell)));

/** Whether the cell or one of its nearest ancestors passes. */
export function around(cell: Element, test: (element: Element) => unknown, steps: number): boolean {
	const { parent } = cell;
	return Boolean(test(cell)) || (steps > 0 && isElement(parent) && around(parent, test, steps - 1));
}

const MOST_ELEMENTS = 200;
export const LEAST_COVERAGE = 0.3;

/** Every way to pick one part out of most records, the plainest first. */
export function findColumns(sample: Element[], stats: ElementStats): Column[] {
	const counts = new Map<string, number>();
	for (const record of sample) {
		for (const selector of selectorsIn(record, stats)) {
			counts.set(selector, (counts.get(selector) ?? 0) + 1);
		}
	}

	const texts = new Map<Element, string>();
	const column = (selector: string, cells: Element[]): Column => ({
		selector,
		cells,
		texts: cells.map((cell) => texts.get(cell) ?? texts.set(cell, textOf(cell)).get(cell)!),
		coverage: cells.length / sample.length,
	});
	const columns = [...counts]
		.filter(([, count]) => count >= sample.length * LEAST_COVERAGE)
		.map(([selector]) => selector)
		.sort((a, b) => brittleness(a) - brittleness(b))
		.map((selector) => {
			const search = compileSearch(selector, 'Method');
			const cells = sample.flatMap((record) => search(record, 1)).filter((cell) => stats.has(cell));
			return column(selector, cells);
		});
	// Of several selectors for the same cells, the plainest is enough.
	const byFirstCell = new Map<Element, Column[]>();
	const distinct = columns.filter((one) => {
		const rivals = byFirstCell.get(one.cells[0]) ?? [];
		byFirstCell.set(one.cells[0], [...rivals, one]);
		const isRepeat = rivals.some(({ cells }) => one.cells.every((cell, at) => cell === cells[at]));
		return one.cells.length > 0 && (!isRepeat || /^:scope > t[dh]\S+$/.test(one.selector));
	});
	return [...distinct, column('', sample)];
}

function brittleness(selector: string): number {
	if (selector.startsWith(':scope')) return 3;
	if (/>|:not/.test(selector)) return 2;
	const [, className] = selector.split('.');
	if (className) return (2 - classWorth(className)) * 0.7;
	return /\[|^(h\d|time|img)$/.test(selector) ? 0 : 1;
}

function selectorsIn(record: Element, stats: ElementStats): Set<string> {
	const selectors = new Set<string>();
	const paths = new Map<unknown, string>([[record, ':scope']]);
	eachElement(record, (element) => {
		const contents = stats.get(element);
		const isEmpty = !contents || contents.chars + contents.images + contents.links === 0;
		if (isEmpty || paths.size > MOST_ELEMENTS) return false;
		const steps = stepsFor(element, 3);
		paths.set(element, `${paths.get(element.parent)} > ${placeStep(element)}`);
		for (const step of steps) selectors.add(step);
		if (!('class' in element.attribs) && isBlockName(element.name)) {
			selectors.add(`${element.name}:not([class])`);
		}
		if (element.parent !== record) {
			selectors.add(`${stepsFor(element.parent as Element, 1)[0]} > ${steps[0]}`);
		}
		selectors.add(paths.get(element)!);
		return true;
	});
	return selectors;
}
