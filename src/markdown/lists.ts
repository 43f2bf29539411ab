import type { Container } from '../page/blocks/containers';

const NO_PATH: readonly Container[] = [];

/** Joins blocks, and gives them the markers and indents of the lists and quotes they stand in. */
export class Outline {
	private readonly parts: string[] = [];
	private path = NO_PATH;

	toString(): string {
		return this.parts.join('');
	}

	add(block: string, container: Container | null): void {
		const path = container?.path ?? NO_PATH;
		const previous = this.path;
		this.path = path;
		let shared = 0;
		while (shared < path.length && path[shared] === previous[shared]) shared++;

		let indent = '';
		for (let level = 0; level < shared; level++) indent += indentOf(path[level]);
		if (this.parts.length > 0) {
			const tight = isTight(path[shared], previous[shared], path[shared - 1]);
			this.parts.push(tight ? '\n' : `\n${indent.trimEnd()}\n`);
		}
		let first = indent;
		for (let level = shared; level < path.length; level++) {
			first += markerOf(path[level]);
			indent += indentOf(path[level]);
		}
		if (shared < path.length && container!.checked !== null && !/^(?:[#|]|```|\$\$)/.test(block)) {
			first += container!.checked ? '[x] ' : '[ ] ';
		}
		this.parts.push(first, indent === '' ? block : indentLines(block, indent));
	}
}

/** Whether an item may follow without a blank line. */
function isTight(opened?: Container, closed?: Container, parent?: Container): boolean {
	if (opened?.kind !== 'item') return false;
	if (closed) return closed.kind === 'item' && (closed.label === null) === (opened.label === null);
	// Only a bullet or the number 1 can interrupt a paragraph.
	return parent?.kind === 'item' && (opened.label === null || opened.label === '1');
}

function markerOf({ kind, label }: Container): string {
	if (kind === 'quote') return '> ';
	if (kind === 'note') return `[^${label}]: `;
	return label === null ? '- ' : `${label}. `;
}

function indentOf(container: Container): string {
	if (container.kind === 'quote') return '> ';
	return container.kind === 'note' ? '    ' : ' '.repeat(markerOf(container).length);
}

function indentLines(block: string, indent: string): string {
	if (!block.includes('\n')) return block;
	const blank = indent.trimEnd();
	return block.replace(/\n(?=(\n)?)/g, (_, empty) => `\n${empty ? blank : indent}`);
}
