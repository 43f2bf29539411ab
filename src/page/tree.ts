import type { Document } from 'domhandler';
import { parseDocument } from 'htmlparser2';

/** Builds the one tree that blocks, links, metadata and extraction all read. */
export function parseTree(html: string): Document {
	return parseDocument(html);
}
