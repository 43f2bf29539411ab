import { withAnydoc } from '../../../../src/page/documents/office/anydoc';
import { MAX_MEMORY, WASM_PAGE } from '../../../../src/page/documents/memory';
import { fixture } from '../../../support/documents';

test('the engine cannot grow past the limit, and a new one follows one that failed', () => {
	const grow = ({ memory }) => memory.grow(MAX_MEMORY / WASM_PAGE);
	const first = withAnydoc(({ memory }) => memory);
	expect(() => withAnydoc(grow)).toThrow(/Maximum memory/);
	withAnydoc(({ memory, formatFromBytes }) => {
		expect(memory).not.toBe(first);
		expect(formatFromBytes(fixture('talk.odp'))).toBe('odp');
	});
});
