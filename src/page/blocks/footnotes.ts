import type { Element } from 'domhandler';
import { isBlockName, textLength } from '../display/display';
import { textOf } from '../text';
import { closest, firstElement, isElement } from '../tree';
import type { IdIndex } from './ids';

const MARKER = /^[[(]?((?:[a-z]{1,5} ?)?\d{1,4}|[a-z]{1,2}|[*†‡§]{1,3})[\])]?$/i;
const NOTE_NAME = /foot-?note|end-?note|noteref|(?:^|[^a-z])(?:fn|ftn|ftnt|edn)|cite[_-]note/i;
const BACK_LINK = /back-?(?:ref|link)|footnote-(?:back|return)|reversefootnote/i;
const LONGEST_NOTE = 4000;

/** Matches footnote markers with their notes, as the page is read from the top. */
export class Footnotes {
	private readonly labels = new Map<Element, string>();
	private readonly taken = new Set<string>();
	/** The ids that the links from notes back to their markers lead to. */
	private readonly markerIds = new Set<string>();

	constructor(private readonly byId: IdIndex) {}

	/** The label of the note that a link to `#id` marks, or null if it is an ordinary link. */
	labelOfMarker(link: Element, id: string): string | null {
		const { attribs } = link;
		const parent = link.parent as Element;
		const raised = parent.name === 'sup' || firstElement(link, ({ name }) => name === 'sup');
		if (!raised && !NOTE_NAME.test(`${attribs.class} ${attribs.role} ${id}`)) return null;
		const written = MARKER.exec(textOf(link))?.[1];
		const note = written && this.noteAt(id, link);
		if (!note) return null;
		for (const own of [attribs.id, attribs.name, parent.attribs.id])
			if (own) this.markerIds.add(own);
		if (!this.labels.has(note)) {
			let label = written.replace(/\W/g, '');
			if (label === '' || this.taken.has(label)) label += `n${this.labels.size + 1}`;
			this.taken.add(label);
			this.labels.set(note, label);
		}
		return this.labels.get(note)!;
	}

	labelOfNote(element: Element): string | undefined {
		return this.labels.size === 0 ? undefined : this.labels.get(element);
	}

	/** Whether an element inside a note is its number or its link back to the text. */
	isNoteControl(element: Element): boolean {
		const { name, attribs } = element;
		if (BACK_LINK.test(`${attribs.class} ${attribs.role}`)) return true;
		if (name === 'span') return attribs.class === 'label';
		return name === 'a' && this.markerIds.has(attribs.href?.split('#')[1]);
	}

	private noteAt(id: string, link: Element): Element | null {
		let note = this.byId(id);
		if (!note || this.markerIds.has(id)) return null;
		// Word and Google Docs put the id on an anchor at the start of the note.
		while (!isBlockName(note.name) && isElement(note.parent)) {
			if (note.prev && textOf(note.prev) !== '') return null;
			note = note.parent;
		}
		if (this.labels.has(note)) return note;
		if (!/^(?:li|p|div|aside)$/.test(note.name)) return null;
		if (closest(link, (outer) => outer === note)) return null;
		return textLength(note, LONGEST_NOTE) < LONGEST_NOTE ? note : null;
	}
}
