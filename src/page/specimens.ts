// V8 forgets the shape of an object once none is alive, and throws away all code optimised for it.
// Between two pages no parser or reader is alive, so every full collection would start the
// optimising anew. The objects of one tiny page are therefore kept for good.

const PAGES_BEFORE = 5;
const specimens: object[] = [];
let isCollecting = false;
let pages = 0;

/** Marks an object that lives for one page, and that hot code works on. */
export function specimen<Kind extends object>(object: Kind): Kind {
	if (isCollecting) specimens.push(object);
	return object;
}

/** Call it for each page. It runs `convertSample` once, when the process has turned out to read several. */
export function collectSpecimens(convertSample: () => void): void {
	if (++pages !== PAGES_BEFORE) return;
	isCollecting = true;
	try {
		convertSample();
	} finally {
		isCollecting = false;
	}
}
