import { deflateSync, inflateSync } from 'node:zlib';
import { digest } from '../../scrape/crawl-signals';
import { headerOf, type Headers, type ReplyHeaders } from '../../net/headers';

const VERSION = 's1';
/** How long the list of a page's loose links may be: as a rule, and for the largest pages. */
export const NOTE_LENGTH = { usual: 150, most: 16_000 };
const MAX_STATE_LENGTH = 2 * NOTE_LENGTH.most;
const ZLIB_START = 0x78;
const VALIDATOR = /^[ -~]{1,200}$/;

interface Validators {
	etag: string;
	modified: string;
}

/** What one run tells the next about all the rows of its crawl; see `Census`. */
export interface Stamp {
	/** Counts up, so that the latest stamp can be told. */
	run: number;
	census: string;
	/** The tags of pages that must be read in full, joined. */
	owed: string;
	/** The tags of pages that were removed, joined. Those that link to them must be read in full. */
	lost: string;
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
	/** The page's links that have no row, and so no check, of their own. Null for too many to note. */
	loose: readonly string[] | null;
	/** Stands for all its links in scope; see `sketchOf`. */
	sketch: string;
}

/**
 * Users keep these strings for ever. A later format takes a new version and keeps this reader.
 * Only letters, digits and `._-` occur, so that no table, sheet or query changes one.
 */
export function writeState(state: PageState): string {
	const { content, shape, fingerprint, depth, role, run, census, owed, lost, sketch, loose } =
		state;
	const texts = [encode(state.etag), encode(state.modified), pack(loose?.join(' ') ?? '*')];
	const fields = [content, shape, fingerprint, depth, role, run, census, owed, lost, sketch];
	return sealed([VERSION, ...fields, ...texts].join('.'));
}

/** Null for a state that is empty, damaged or from a later release. */
export function readState(text: string): PageState | null {
	if (text.length > MAX_STATE_LENGTH || !text.startsWith(`${VERSION}.`)) return null;
	if (sealed(text.slice(0, text.lastIndexOf('.'))) !== text) return null;
	const [, content, shape, fingerprint, depth, role, run, census, owed, lost, sketch, ...texts] =
		text.split('.');
	if (texts.length !== 4 || !/^\d+ \d+$/.test(`${depth} ${run}`)) return null;
	const [etag, modified, loose] = [decode(texts[0]), decode(texts[1]), unpack(texts[2])];
	return {
		content,
		shape,
		fingerprint,
		depth: Number(depth),
		role: role === 'folder' || role === 'page' ? role : '',
		run: Number(run),
		census,
		owed,
		lost,
		sketch,
		etag: usable(etag),
		modified: usable(modified),
		loose: loose === '*' ? null : loose.split(' ').filter(Boolean),
	};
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

export function conditionsOf({ etag, modified }: Validators): Headers {
	return {
		...(etag && { 'if-none-match': etag }),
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
