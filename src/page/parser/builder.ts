import { Comment, Document, Element } from 'domhandler';
import { sharedTraits } from '../display/traits';
import { append, MAX_DEPTH, OpenElements } from './open-elements';
import * as is from './tags';
import { tagTable, type Tag } from './tags';

type Attributes = Record<string, string>;

/** Beyond this depth a repeated tag ends its namesake, leaving room for tables and links inside. */
const CROWDED_DEPTH = MAX_DEPTH - 64;
const NOT_BLANK = /[^ \t\n\f]/;

function elementOf(tag: Tag, attributes: Attributes): Element {
	const element = new Element(tag.name, attributes);
	element.traits = sharedTraits(element, tag.traits);
	return element;
}

/** Later tags may add to its attributes, so its traits wait. The field gives all elements one shape. */
function rootElement(name: string): Element {
	const element = new Element(name, {});
	element.traits = undefined;
	return element;
}

/** Turns tags and text into a tree, with the repairs of the HTML standard (section 13.2.6). */
export class TreeBuilder {
	readonly document = new Document([]);
	readonly tag = tagTable();
	private readonly html = rootElement('html');
	private readonly head = rootElement('head');
	private readonly body = rootElement('body');
	private readonly open = new OpenElements(this.html, this.tag('html'));
	private readonly p = this.tag('p');
	private readonly noscript = this.tag('noscript');
	private readonly button = this.tag('button');
	/** End tags still to come for elements that the depth limit has closed already. */
	private readonly closedEarly = new Map<Tag, number>();

	constructor() {
		append(this.document, this.html);
		append(this.html, this.head);
		append(this.html, this.body);
		this.open.push(this.head, this.tag('head'), false);
	}

	get inForeignContent(): boolean {
		const { top } = this.open;
		return top.foreign && !(top.tag.is & is.HOLDS_HTML);
	}

	get inNoscript(): boolean {
		return this.noscript.open > 0;
	}

	get inRawText(): boolean {
		const { top } = this.open;
		return (top.tag.is & is.RAW_TEXT) !== 0 && !top.foreign;
	}

	text(data: string): void {
		const { open } = this;
		const { element, tag } = open.top;
		if (element === this.head) {
			const start = data.search(NOT_BLANK);
			if (start < 0) return;
			data = data.slice(start);
			this.enterBody();
		} else if (tag.is & is.TABLE_FRAME || tag.name === 'colgroup') {
			if (!NOT_BLANK.test(data)) return open.insertText(data, false);
			if (tag.name === 'colgroup') open.pop();
		} else if (tag.is & is.RAW_TEXT || tag.name === 'title') {
			return open.insertText(data, false);
		} else if (tag.name === 'pre' || tag.name === 'textarea') {
			if (data[0] === '\n' && element.children.length === 0) data = data.slice(1);
			if (data === '') return;
			if (tag.name === 'textarea') return open.insertText(data, false);
		}
		open.reopenFormatting();
		open.insertText(data, true);
	}

	comment(data: string): void {
		append(this.open.top.element, new Comment(data));
	}

	start(tag: Tag, attributes: Attributes, selfClosing: boolean): void {
		const { open } = this;
		if (open.stack.length >= CROWDED_DEPTH) this.makeRoom(tag);
		if (this.inForeignContent) {
			if (!(tag.is & is.LEAVES_FOREIGN)) return this.add(tag, attributes, true, selfClosing);
			while (this.inForeignContent) open.pop();
		}
		const { name } = tag;
		if (name === 'html' || name === 'head' || name === 'body') {
			for (const key in attributes) this[name].attribs[key] ??= attributes[key];
			if (name !== 'body') return;
			// A <noscript> that the head leaves open would take in the whole page.
			if (open.stack[1].element === this.head && open.stack[2]?.tag === this.noscript)
				open.close(2);
			this.enterBody();
			return;
		}
		const empty =
			selfClosing && ((tag.is & is.RAW_TEXT) !== 0 || name === 'title' || name === 'textarea');
		if (tag.is & is.HEAD_CONTENT) return this.add(tag, attributes, false, empty);
		this.enterBody();
		if (tag.is & is.TABLE_PART) return this.startTablePart(tag, attributes);
		if (name === 'image') return this.start(this.tag('img'), attributes, selfClosing);
		if (name === 'form' && tag.open > 0) return;
		if (open.top.tag.name === 'colgroup') open.pop();
		if (name === 'table') open.close(open.find(tag, is.SCOPE));
		const staysInTable = name === 'form' || (name === 'input' && attributes.type === 'hidden');
		if (staysInTable && open.top.tag.is & is.TABLE_FRAME) {
			return append(open.top.element, elementOf(tag, attributes));
		}
		if (tag.is & is.CLOSES_P) this.closeBeforeBlock(tag);
		else this.closeBeforeInline(tag);
		const foreign = name === 'svg' || name === 'math';
		this.add(tag, attributes, foreign, selfClosing && (foreign || empty));
		if (tag.is & is.FORMATTING) open.rememberFormatting(open.top);
	}

	end(tag: Tag): void {
		const { open } = this;
		const { name } = tag;
		if (this.closedEarly.size > 0 && this.isClosedEarly(tag)) return;
		if (tag.is & is.FORMATTING && !open.top.foreign) return open.closeFormatting(tag);
		if (name === 'html' || name === 'head' || name === 'body') return;
		if (open.top.tag === tag) return open.pop();
		if (name === 'br') return this.start(tag, {}, false);
		if (name === 'p') {
			if (open.top.element === this.head) return;
			if (open.find(tag, is.SCOPE, this.button) < 0) this.start(tag, {}, false);
			open.close(open.find(tag, is.SCOPE, this.button));
		} else if (name === 'template' || name === 'noscript') {
			open.close(open.find(tag, 0));
		} else if (name === 'table' || tag.is & is.TABLE_PART) {
			open.close(this.findInTable(tag));
		} else if (name === 'li') {
			open.close(open.find(tag, is.SCOPE, this.tag('ul'), this.tag('ol')));
		} else if (name === 'form') {
			this.endForm(tag);
		} else if (tag.is & is.HEADING) {
			const place = open.stack.findLastIndex((entry) => entry.tag.is & (is.HEADING | is.SCOPE));
			if (open.stack[place].tag.is & is.HEADING) open.close(place);
		} else if (tag.is & is.FORMATTING && open.findFormatting(tag) >= 0) {
			open.closeFormatting(tag);
		} else {
			open.close(open.find(tag, tag.is & is.SPECIAL ? is.SCOPE : is.SPECIAL));
		}
	}

	private add(tag: Tag, attributes: Attributes, foreign = false, empty = false): void {
		const element = elementOf(tag, attributes);
		if (tag.is & (is.TABLE_PART | is.HEAD_CONTENT)) append(this.open.top.element, element);
		else this.open.insert(element);
		// In SVG, a name such as "tr" means nothing to the table rules.
		const role = foreign && tag.is & is.TABLE_PART ? this.tag('g') : tag;
		if (!empty && !(tag.is & is.VOID)) this.open.push(element, role, foreign);
	}

	private enterBody(): void {
		if (this.open.top.element !== this.head) return;
		this.open.pop();
		this.open.push(this.body, this.tag('body'), false);
	}

	private closeBeforeBlock(tag: Tag): void {
		const { open } = this;
		if (tag.name === 'li') this.closeItem(tag, tag);
		else if (tag.name === 'dd' || tag.name === 'dt') this.closeItem(this.tag('dd'), this.tag('dt'));
		open.close(open.find(this.p, is.SCOPE, this.button));
		if (tag.is & open.top.tag.is & is.HEADING) open.pop();
	}

	private closeItem(one: Tag, other: Tag): void {
		if (one.open + other.open === 0) return;
		const { stack } = this.open;
		for (let place = stack.length - 1; place > 0; place--) {
			const { tag } = stack[place];
			if (tag === one || tag === other) return this.open.close(place);
			const passable = tag === this.p || tag.name === 'div' || tag.name === 'address';
			if (tag.is & is.SPECIAL && !passable) return;
		}
	}

	private closeBeforeInline(tag: Tag): void {
		const { open } = this;
		switch (tag.name) {
			case 'a':
			case 'nobr':
				open.endUnclosed(tag);
				break;
			case 'button':
				open.close(open.find(tag, is.SCOPE));
				break;
			case 'input':
			case 'select':
			case 'textarea':
				open.close(open.find(this.tag('select'), is.SCOPE));
				break;
			case 'option':
			case 'optgroup':
				if (open.top.tag.name === 'option') open.pop();
				if (open.top.tag === tag) open.pop();
				break;
			case 'rb':
			case 'rp':
			case 'rt':
				if (/^r[bpt]$/.test(open.top.tag.name)) open.pop();
		}
		open.reopenFormatting();
	}

	private startTablePart(tag: Tag, attributes: Attributes): void {
		const table = this.findInTable(this.tag('table'));
		// Browsers ignore a cell without a table. The space keeps its words from its neighbour's.
		if (table < 0) return this.text(' ');
		const { name } = tag;
		const cell = name === 'td' || name === 'th';
		const group = cell || name === 'tr' ? 'tbody' : name === 'col' ? 'colgroup' : null;
		let place = table + 1;
		if (group) this.requireAt(place++, group);
		if (cell) this.requireAt(place++, 'tr');
		this.closeFrom(place);
		this.add(tag, attributes);
	}

	private requireAt(place: number, name: string): void {
		const present = this.open.stack[place]?.tag.name;
		if (present === name) return;
		if (name === 'tbody' && (present === 'thead' || present === 'tfoot')) return;
		this.closeFrom(place);
		this.add(this.tag(name), {});
	}

	private closeFrom(place: number): void {
		if (place < this.open.stack.length) this.open.close(place);
	}

	private findInTable(tag: Tag): number {
		return this.open.find(tag, 0, this.tag('table'), this.tag('template'));
	}

	private endForm(tag: Tag): void {
		const place = this.open.find(tag, is.SCOPE);
		if (place < 0) return;
		while (/^(?:p|li|d[dt]|option)$/.test(this.open.top.tag.name)) this.open.pop();
		this.open.remove(place);
	}

	private makeRoom(tag: Tag): void {
		if (tag.is & (is.VOID | is.TABLE_PART)) return;
		const { open } = this;
		let place = open.find(tag, tag.name === 'table' ? 0 : is.SCOPE);
		if (place < CROWDED_DEPTH - 1) place = open.stack.length < MAX_DEPTH ? -1 : CROWDED_DEPTH;
		if (place < 0) return;
		this.closedEarly.set(tag, (this.closedEarly.get(tag) ?? 0) + 1);
		open.close(place);
	}

	private isClosedEarly(tag: Tag): boolean {
		const { open } = this;
		if (open.stack.length < CROWDED_DEPTH - 1) this.closedEarly.clear();
		const count = this.closedEarly.get(tag);
		if (!count || open.find(tag, 0) >= CROWDED_DEPTH - 1) return false;
		this.closedEarly.set(tag, count - 1);
		return true;
	}
}
