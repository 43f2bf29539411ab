import type { Element, ParentNode, Text } from 'domhandler';
import { displayOf } from '../display/display';
import { imageSource, isTrackingPixel } from '../images';
import { collapseSpace, textOf } from '../text';
import { eachElement, firstElement, isElement, isText } from '../tree';
import { isExponent } from './code/code';
import { BlockCollector } from './collector';
import { Footnotes } from './footnotes';
import { idIndex, type IdIndex } from './ids';
import { splitAtFormulas, type Formula } from './math';
import { isPermalink } from './permalinks';
import { CODE, Run, SUPERSCRIPT } from './runs';

const MOST_OPTIONS = 12;

export interface ReadContext {
	/** The page's address, to tell links within the page from others. */
	url: string | null;
	html: string;
	/** Elements to leave out, with all that is in them. */
	excluded: ReadonlySet<Element>;
}

/** Reads what stands inside a line: text, links, images, formulas and form controls. */
export abstract class InlineReader {
	readonly out = new BlockCollector();
	protected readonly footnotes: Footnotes;
	protected readonly byId: IdIndex;
	protected style = 0;
	protected keepsLines = false;
	protected link: Element | null = null;
	protected heading: Element | null = null;
	private hasTypesetter: boolean | null = null;
	private lastImage: Run | null = null;

	constructor(
		root: ParentNode,
		private readonly context: ReadContext,
	) {
		this.byId = idIndex(root);
		this.footnotes = new Footnotes(this.byId);
	}

	private readonly typesetsMath = (): boolean =>
		(this.hasTypesetter ??= /mathjax|katex/i.test(this.context.html));

	protected abstract readChildren(parent: Element): void;

	protected readText(node: Text): void {
		const { line } = this.out;
		// Half of all texts only lay out the HTML.
		if (line.runs.length === 0 && !this.keepsLines && node.data.trim() === '') return;
		const parts = this.style & CODE ? null : splitAtFormulas(node.data, this.typesetsMath);
		if (parts) {
			for (const part of parts) {
				if (typeof part === 'string') line.text(part, this.style, this.link);
				else if (part.display && parts.length === 3 && !`${parts[0]}${parts[2]}`.trim()) {
					this.readFormula(part, node.parent as Element);
				} else this.addRun('math', collapseSpace(part.tex));
			}
		} else if (this.keepsLines) {
			node.data.split('\n').forEach((text, place) => {
				if (place > 0) this.out.lineBreak();
				line.text(text, this.style, this.link);
			});
		} else line.text(node.data, this.style, this.link);
		if (line.runs.length > 0) this.out.nodes.push(node);
	}

	protected readFormula({ tex, display }: Formula, element: Element): void {
		const text = collapseSpace(tex);
		if (text === '') return;
		if (display && !this.out.edge) {
			this.out.addWhole('math', element, [new Run('math', tex)], text);
		} else {
			this.addRun('math', text);
			this.out.nodes.push(element);
		}
	}

	protected readInline(element: Element): void {
		const { out } = this;
		switch (element.name) {
			case 'a':
				return this.readLink(element);
			case 'img':
			case 'amp-img':
				return this.readImage(element);
			case 'br':
				return out.lineBreak();
			case 'input':
				return this.readInput(element);
			case 'select':
				return this.readSelect(element);
			case 'q':
				return this.readBetween('“', element, '”');
			case 'rt':
				return this.readBetween('(', element, ')');
			default:
				if (this.style & CODE && isExponent(element)) out.line.text('^', this.style, this.link);
				return this.readChildren(element);
		}
	}

	/** The images of a `<noscript>` that the lazy image before it has not given already. */
	protected readFallbackImages(noscript: Element): void {
		eachElement(noscript, (image) => {
			if (image.name !== 'img') return;
			const before = isElement(noscript.prev) ? noscript.prev : noscript.prev?.prev;
			const after = isElement(noscript.next) ? noscript.next : noscript.next?.next;
			const twin = [before, after].some(
				(other) => isElement(other) && other.name === 'img' && imageSource(other) !== null,
			);
			const wrapped = isElement(before) ? firstElement(before, ({ name }) => name === 'img') : null;
			if (wrapped?.attribs.alt && wrapped.attribs.alt === image.attribs.alt && imageSource(wrapped))
				return;
			if (twin || imageSource(image) === this.lastImage?.source) return;
			if (displayOf(image) === 'none') return;
			this.readImage(image);
			if (this.out.line.runs.length > 0) this.out.nodes.push(image);
		});
	}

	private readImage(image: Element): void {
		if (isTrackingPixel(image)) return;
		const { attribs } = image;
		const description = collapseSpace(attribs.alt ?? '');
		if (/emoji|smiley/.test(attribs.class ?? '') && description) {
			this.out.line.text(description, this.style, this.link);
			return;
		}
		const source = imageSource(image);
		if (source === null && description === '') return;
		const last = this.out.line.runs.at(-1);
		if (last?.kind === 'image') {
			// Pages repeat a picture for each theme or screen size, and for readers without scripts.
			if (last.text === description && (last.source ?? source) === (source ?? last.source)) {
				last.source ??= source;
				return;
			}
			this.out.line.space();
		}
		this.lastImage = this.addRun('image', description, source);
	}

	/** A short list, such as a product's sizes, is content. Of a long one, the chosen entry shows. */
	private readSelect(select: Element): void {
		const options: Element[] = [];
		eachElement(select, (inner) => void (inner.name === 'option' && options.push(inner)));
		const chosen = options.find(({ attribs }) => 'selected' in attribs) ?? options[0];
		const shown = options.length > MOST_OPTIONS ? [chosen] : options;
		this.out.line.text(shown.map(textOf).filter(Boolean).join(' / '), this.style, this.link);
	}

	private readInput({ attribs }: Element): void {
		const { container, line } = this.out;
		if (attribs.type !== 'checkbox' || container?.kind !== 'item' || line.runs.length > 0) return;
		// Menus use bare checkboxes as toggles; those have an id for their label.
		const task = /task|to-?do|checklist/i.test(
			`${attribs.class} ${container.element.attribs.class}`,
		);
		if (attribs.id && !task && !('disabled' in attribs)) return;
		container.checked = 'checked' in attribs;
	}

	private readLink(link: Element): void {
		const { href } = link.attribs;
		if (href === undefined) return this.readChildren(link);
		const hash = href.indexOf('#');
		if (hash >= 0) {
			const here = hash === 0 || href.slice(0, hash) === this.context.url?.split('#')[0];
			const label = here && this.footnotes.labelOfMarker(link, href.slice(hash + 1));
			if (label) {
				this.out.line.add(new Run('note', label));
				return;
			}
			if (isPermalink(link, here, this.heading)) return;
			// A heading's link to itself says nothing.
			if (here && this.out.level > 0) return this.readChildren(link);
		}
		const { link: outer, style } = this;
		const first = this.out.blocks.length;
		this.link = link;
		// The brackets of a link set a raised marker apart already.
		this.style &= ~SUPERSCRIPT;
		this.readChildren(link);
		this.link = outer;
		this.style = style;
		if (this.out.blocks.length > first + 1) this.linkOnce(link, first);
	}

	/** A link around a whole card is written once, on the card's heading or first words. */
	private linkOnce(link: Element, first: number): void {
		const card = this.out.blocks.slice(first).filter(({ runs }) => runs[0]?.link === link);
		const carrier = card.find(({ kind }) => kind === 'heading') ?? card.find(({ text }) => text);
		for (const block of card) {
			if (!carrier || block === carrier) continue;
			for (const run of block.runs) if (run.link === link) run.link = null;
		}
	}

	private readBetween(opening: string, element: Element, closing: string): void {
		if (!element.children.some((child) => isText(child) || isElement(child))) return;
		this.out.line.text(opening, this.style, this.link);
		this.readChildren(element);
		this.out.line.text(closing, this.style, this.link);
	}

	private addRun(kind: Run['kind'], text: string, source: string | null = null): Run {
		const run = new Run(kind, text, this.style & ~CODE, this.link, source);
		this.out.line.add(run);
		return run;
	}
}
