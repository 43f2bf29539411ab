import type { AnyNode, Document, Element, ParentNode, Text } from 'domhandler';
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';

import { reserveForHtml } from './allowance';
import { TreeBuilder } from './parser/builder';
import { nameAt, type Tag } from './parser/tags';
import { DocumentTokenizer, type TokenHandler } from './parser/tokenizer';
import { specimen } from './specimens';

/**
 * Builds the one tree that blocks, links, metadata and extraction all read. It is the tree that a
 * browser builds, except that `<noscript>` and `<template>` hold their content as children, and
 * that all names are in lower case.
 */
export function parseTree(html: string): Document {
	reserveForHtml(html);
	const unmarked = html[0] === '\ufeff' ? html.slice(1) : html;
	const source = unmarked.includes('\r') ? unmarked.replace(/\r\n?/g, '\n') : unmarked;
	const builder = new TreeBuilder();
	specimen(new DocumentTokenizer(source, new TokenReader(source, builder))).run();
	return builder.document;
}

export function bodyOf(tree: Document): Element {
	return (tree.children[0] as Element).children[1] as Element;
}

/** Unlike `instanceof` and domhandler's own tests, these two are fast before V8's last compiler has had its turn. */
export function isElement(node: AnyNode | null | undefined): node is Element {
	return node !== null && node !== undefined && (node as Element).attribs !== undefined;
}

export function isText(node: AnyNode | null | undefined): node is Text {
	return node !== null && node !== undefined && (node.type as string) === 'text';
}

/** Visits the elements under a node in page order. Returning false skips an element's content. */
export function eachElement(root: ParentNode, visit: (element: Element) => boolean | void): void {
	const { children } = root;
	for (let at = 0; at < children.length; at++) {
		const child = children[at];
		if (isElement(child) && visit(child) !== false) eachElement(child, visit);
	}
}

export function firstElement(
	root: ParentNode,
	test: (element: Element) => boolean,
): Element | null {
	const { children } = root;
	for (let at = 0; at < children.length; at++) {
		const child = children[at];
		if (!isElement(child)) continue;
		const found = test(child) ? child : firstElement(child, test);
		if (found) return found;
	}
	return null;
}

/** The element itself, or the nearest around it, that passes a test. */
export function closest(element: Element, test: (element: Element) => boolean): Element | null {
	for (let node: ParentNode | null = element; isElement(node); node = node.parent)
		if (test(node)) return node;
	return null;
}

export function hasAttributeOf({ attribs }: Element, names: readonly string[]): boolean {
	if (attribs === NO_ATTRIBUTES) return false;
	for (let at = 0; at < names.length; at++) if (attribs[names[at]] !== undefined) return true;
	return false;
}

const NO_ATTRIBUTES: Record<string, string> = Object.freeze(Object.create(null));

class TokenReader implements TokenHandler {
	private tag: Tag | null = null;
	private attributes = NO_ATTRIBUTES;
	private name = '';
	private value = '';
	/** The next `&` at or after the last text or value. */
	private ampersand = -1;
	private endsNoscript: boolean | undefined;

	constructor(
		private readonly source: string,
		private readonly builder: TreeBuilder,
	) {}

	ontext(start: number, end: number): void {
		// The tokenizer reports a tag cut off by the end of the input as text that starts at -1.
		if (start < 0) return;
		const text = this.source.slice(start, end);
		this.builder.text(
			this.mayHaveEntity(start, end) && !this.builder.inRawText ? decodeHTML(text) : text,
		);
	}

	onopentagname(start: number, end: number): void {
		this.tag = this.builder.tag(nameAt(this.source, start, end));
		this.attributes = NO_ATTRIBUTES;
	}

	onattribname(start: number, end: number): void {
		this.name = nameAt(this.source, start, end);
		this.value = '';
	}

	onattribdata(start: number, end: number): void {
		const value = this.source.slice(start, end);
		this.value = this.mayHaveEntity(start, end) ? decodeHTMLAttribute(value) : value;
	}

	onattribend(): void {
		// A dictionary, since pages combine attributes in too many ways for V8 to give each a shape.
		if (this.attributes === NO_ATTRIBUTES) this.attributes = Object.create(null);
		this.attributes[this.name] ??= this.value;
	}

	onopentagend(): void {
		// Without an end tag it would hide the rest of the page.
		if (this.tag!.name === 'noscript' && !(this.endsNoscript ??= /<\/noscript/i.test(this.source)))
			return;
		this.builder.start(this.tag!, this.attributes, false);
	}

	onselfclosingtag(): void {
		this.builder.start(this.tag!, this.attributes, true);
	}

	onclosetag(start: number, end: number): void {
		this.builder.end(this.builder.tag(nameAt(this.source, start, end)));
	}

	oncomment(start: number, end: number, endOffset: number): void {
		this.builder.comment(this.source.slice(start, end - endOffset));
	}

	oncdata(start: number, end: number, endOffset: number): void {
		this.builder.text(this.source.slice(start, end - endOffset));
	}

	get allowsCdata(): boolean {
		return this.builder.inForeignContent;
	}

	/** Where this holds, no tag starts raw text, which could run on past a `</noscript>`. */
	isInForeignContext(): boolean {
		return this.builder.inForeignContent || this.builder.inNoscript;
	}

	private mayHaveEntity(start: number, end: number): boolean {
		if (this.ampersand < start) {
			const found = this.source.indexOf('&', start);
			this.ampersand = found < 0 ? this.source.length : found;
		}
		return this.ampersand < end;
	}

	onattribentity(): void {}
	ontextentity(): void {}
	ondeclaration(): void {}
	onprocessinginstruction(): void {}
	onend(): void {}
}
