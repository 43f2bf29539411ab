import { deflateSync, inflateSync } from 'node:zlib';
import { digest } from '../../scrape/signals/crawl-signals';
import { headerOf, type Headers, type ReplyHeaders } from '../../net/headers';
import { normalizeUrl } from '../scope/normalize-url';

const VERSION = 's1';
/** How long the list of a page's pending links may be: as a rule, and for the largest pages. */
export const NOTE_LENGTH = { usual: 150, most: 16_000 };
const MAX_STATE_LENGTH = 2 * NOTE_LENGTH.most;
/** Sets a start's mark apart from the link filter that 0.1.0 kept in the same field. */
const START_PREFIX = '_start_';
const ZLIB_START = 0x78;
const VALIDATOR = /^[ -~]{1,200}$/;

export interface Validators {
	etag: string;
	modified: string;
}

/** What one run tells the next about all the rows of its crawl; see `RowsChecksum`. */
export interface Stamp {
	/** Counts up, so that the latest stamp can be told. */
	run: number;
	checksum: string;
}

/** What is remembered of a page between runs. */
export interface PageState extends Validators, Stamp {
	content: string;
	/** Stands for the options that shaped the content. */
	shape: string;
	fingerprint: string;
	depth: number;
	/** On a start page that could be a folder or a page in one: which it was taken for. */
	role: 'folder' | 'page' | '';
	/** On the page where a crawl started, and on its documents, which may lie outside its folder: see `startMark`. */
	start: string;
	/** The page's links that have no row, and so no check, of their own. Null for too many to note. */
	pending: readonly string[] | null;
}

/**
 * Users keep these strings for ever. A later format takes a new version and keeps this reader.
 * Only letters, digits and `._-` occur, so that no table, sheet or query changes one.
 */
export function writeState(state: PageState): string {
	const { content, shape, fingerprint, depth, role, run, checksum, start, pending } = state;
	const texts = [encode(state.etag), encode(state.modified), pack(pending?.join(' ') ?? '*')];
	const fields = [content, shape, fingerprint, depth, role, run, checksum, '', '', start];
	return sealed([VERSION, ...fields, ...texts].join('.'));
}

/** Null for a state that is empty, damaged or from a later release. */
export function readState(text: string): PageState | null {
	if (text.length > MAX_STATE_LENGTH || !text.startsWith(`${VERSION}.`)) return null;
	if (sealed(text.slice(0, text.lastIndexOf('.'))) !== text) return null;
	const [
		,
		content,
		shape,
		fingerprint,
		depth,
		role,
		run,
		checksum,
		unread,
		removed,
		start,
		...texts
	] = text.split('.');
	if (texts.length !== 4 || !/^\d+ \d+$/.test(`${depth} ${run}`)) return null;
	const [etag, modified, pending] = [decode(texts[0]), decode(texts[1]), unpack(texts[2])];
	return {
		content,
		shape,
		fingerprint,
		depth: Number(depth),
		role: role === 'folder' || role === 'page' ? role : '',
		run: Number(run),
		// These two fields name pages that are still to be downloaded. Downloading all covers them.
		checksum: unread || removed ? '' : checksum,
		start: start.startsWith(START_PREFIX) ? start : '',
		etag: usable(etag),
		modified: usable(modified),
		pending: pending === '*' ? null : pending.split(' ').filter(Boolean),
	};
}

/** Stands for a start URL as the user gave it, which may only redirect and so have no row. */
export function startMark(start: URL): string {
	return START_PREFIX + digest(normalizeUrl(start)).slice(0, 6);
}

export function validatorsOf(headers: ReplyHeaders): Validators {
	return {
		etag: usable(headerOf(headers, 'etag')),
		modified: usable(headerOf(headers, 'last-modified')),
	};
}

export function hasValidators({ etag, modified }: Validators): boolean {
	return Boolean(etag || modified);
}

/** Apache marks the tag of a body that it compresses, and then matches only the tag without the mark. */
export function uncompressedTag(etag: string): string {
	return etag.replace(/-(?:gzip|br)"$/, '"');
}

/** The headers that ask whether a page changed, or none when only its body can tell. */
export function conditionsOf(state: PageState | null | undefined, shape: string): Headers {
	return state?.pending && state.shape === shape ? conditionalHeaders(state) : {};
}

export function conditionalHeaders({ etag, modified }: Validators): Headers {
	return {
		...(etag && { 'if-none-match': [...new Set([uncompressedTag(etag), etag])].join(', ') }),
		...(modified && { 'if-modified-since': modified }),
	};
}

function pack(note: string): string {
	return note.length > NOTE_LENGTH.usual ? deflateSync(note).toString('base64url') : encode(note);
}

function unpack(text: string): string {
	const bytes = Buffer.from(text, 'base64url');
	if (bytes[0] !== ZLIB_START) return bytes.toString();
	try {
		return inflateSync(bytes, { maxOutputLength: NOTE_LENGTH.most }).toString();
	} catch {
		return '*';
	}
}

const usable = (value = ''): string => (VALIDATOR.test(value) ? value : '');
const sealed = (body: string): string => `${body}.${digest(body).slice(0, 4)}`;
const encode = (text: string): string => Buffer.from(text).toString('base64url');
const decode = (text: string): string => Buffer.from(text, 'base64url').toString();
