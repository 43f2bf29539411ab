// V8 forgets the shape of an object once none is alive, and the optimised code of a closure likewise.
// Between two pages no parser, reader or callback is alive, so every full collection would start the
// optimising anew. Those of a tiny sample page are therefore kept.

/** A closure holds optimised code only if it has run since that was made, so the sample is renewed. */
const PAGES_PER_SAMPLE = 5;
const specimens: object[] = [];
let isCollecting = false;
let pages = 0;

/** Marks an object or a closure that lives for one page, and that is hot. */
export function specimen<Kind extends object>(object: Kind): Kind {
	if (isCollecting) specimens.push(object);
	return object;
}

/** Call it for each page. Now and then it runs `convertSample`, and keeps what that marks. */
export function collectSpecimens(convertSample: () => void): void {
	if (++pages % PAGES_PER_SAMPLE !== 0) return;
	specimens.length = 0;
	isCollecting = true;
	try {
		convertSample();
	} finally {
		isCollecting = false;
	}
}
