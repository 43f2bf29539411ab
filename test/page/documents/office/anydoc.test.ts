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

test('a large file has its memory from the start, so that the engine need not grow in small steps', () => {
	withAnydoc(({ memory, malloc }) => {
		const before = memory.buffer.byteLength;
		for (let block = 0; block < 100; block++) malloc(1_000_000, 1);
		expect(memory.buffer.byteLength).toBe(before);
	}, 50_000_000);
});
