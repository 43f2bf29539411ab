import { boxAround, upright, widthOf, type Box, type Layer } from './geometry';
import type { Pdfium } from './pdfium';

type Matrix = number[];
type Paths = Pick<Layer, 'rules' | 'drawings'>;

const [PATH, FORM] = [2, 5];
const [CURVE_TO, MOVE_TO] = [1, 2];
/** Word and browsers draw a border as a filled rectangle up to this thick. */
const THIN = 3.1;
const MAX_NESTING = 16;

/** What a page draws, as text of so many quarter turns sees it. */
export function readPaths(pdfium: Pdfium, page: number, turns: number): Paths {
	const { api, out } = pdfium;
	const paths: Paths = { rules: [], drawings: [] };
	const read = (object: number, outer: Matrix, depth: number): void => {
		const type = api.FPDFPageObj_GetType(object);
		if (type !== PATH && type !== FORM) return;
		api.FPDFPageObj_GetMatrix(object, out);
		const matrix = multiply(pdfium.floats(6), outer);
		if (type === PATH) return readPath(pdfium, object, matrix, turns, paths);
		const count = depth < MAX_NESTING ? api.FPDFFormObj_CountObjects(object) : 0;
		for (let at = 0; at < count; at++)
			read(api.FPDFFormObj_GetObject(object, at), matrix, depth + 1);
	};
	for (let at = 0, count = api.FPDFPage_CountObjects(page); at < count; at++) {
		read(api.FPDFPage_GetObject(page, at), [1, 0, 0, 1, 0, 0], 0);
	}
	return paths;
}

function readPath(
	pdfium: Pdfium,
	path: number,
	[a, b, c, d, e, f]: Matrix,
	turns: number,
	paths: Paths,
): void {
	const { api, out } = pdfium;
	api.FPDFPath_GetDrawMode(path, out, out + 4);
	const isStroked = pdfium.integer(1) !== 0;
	let edges: Box[] = [];
	let isCurved = false;
	let [lastX, lastY] = [0, 0];
	const finishShape = (): void => {
		if (edges.length === 0) return;
		const whole = boxAround(edges);
		if (isThin(whole)) paths.rules.push(centreLine(whole));
		else if (isCurved || !edges.every(isThin)) paths.drawings.push(whole);
		else if (isStroked) for (const edge of edges) paths.rules.push(centreLine(edge));
		[edges, isCurved] = [[], false];
	};
	for (let at = 0, count = api.FPDFPath_CountSegments(path); at < count; at++) {
		const segment = api.FPDFPath_GetPathSegment(path, at);
		api.FPDFPathSegment_GetPoint(segment, out, out + 4);
		const x = a * pdfium.float(0) + c * pdfium.float(1) + e;
		const y = b * pdfium.float(0) + d * pdfium.float(1) + f;
		const type = api.FPDFPathSegment_GetType(segment);
		if (type === MOVE_TO) finishShape();
		else edges.push(upright(lastX, lastY, x, y, turns));
		isCurved ||= type === CURVE_TO;
		[lastX, lastY] = [x, y];
	}
	finishShape();
}

function isThin(box: Box): boolean {
	return Math.min(widthOf(box), box.bottom - box.top) <= THIN;
}

function centreLine(box: Box): Box {
	const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
	return widthOf(box) >= box.bottom - box.top
		? { ...box, top: y, bottom: y }
		: { ...box, left: x, right: x };
}

function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
	return [
		a * g + b * i,
		a * h + b * j,
		c * g + d * i,
		c * h + d * j,
		e * g + f * i + k,
		e * h + f * j + l,
	];
}
