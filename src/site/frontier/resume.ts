import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { createDeflate, inflate } from 'node:zlib';
import { Readable } from 'node:stream';
import { SettingError } from '../../errors';
import { crawlParameters } from '../../options/site';
import { ENTRY_KINDS, RANK, type Entry } from './queue';
import { webUrl } from '../scope/normalize-url';
import { LEARNED, newProgress, type Progress } from './progress';
import { yieldToEventLoop } from '../slices';

const VERSION = 'r2';
/** r2 only adds kinds of rows and fields at the end of rows, so one reader serves both. */
const READABLE = /^r[12]\./;
const BATCH = 500;
/** A million addresses fit. */
const MAX_BYTES = 256 * 1024 * 1024;
const MAX_LINE_BYTES = 32 * 1024 * 1024;
const MAX_RECORDS = 5_000_000;
const MAX_RANKS = 1000;

type Row = (string | number | boolean | null)[];

/**
 * Users keep these strings, so a later format takes a new version and keeps this reader.
 * It is deflated lines of JSON, each a batch of rows that start with their type.
 * With no `progress`, the crawl begins again at its start URL.
 */
export async function writeResume(start: string, progress: Progress | null): Promise<string> {
	const packed = await buffer(Readable.from(linesOf(start, progress)).pipe(createDeflate()));
	return `${VERSION}.${packed.toString('base64url')}`;
}

async function* linesOf(start: string, progress: Progress | null): AsyncGenerator<string> {
	let batch: Row[] = [['start', start]];
	for (const row of progress ? rowsOf(progress) : []) {
		if (batch.push(row) < BATCH) continue;
		yield `${JSON.stringify(batch)}\n`;
		batch = [];
		await yieldToEventLoop();
	}
	yield `${JSON.stringify(batch)}\n`;
}

function* rowsOf(progress: Progress): Generator<Row> {
	const { root, frontier } = progress;
	yield ['bearings', root.origin, root.folder, root.isSitemap];
	for (const waypoint of root.waypoints) yield ['waypoint', waypoint];
	const fingerprints = new Map<string, string[]>();
	for (const [fingerprint, key] of progress.originals) {
		fingerprints.set(key, [...(fingerprints.get(key) ?? []), fingerprint]);
	}
	for (const id of frontier.done) yield ['done', id, ...(fingerprints.get(id) ?? [])];
	for (const entry of frontier) yield ['queued', entry.url, ...fieldsOf(entry)];
	for (const [shape, entries] of progress.setAside) {
		for (const entry of entries) yield ['aside', entry.url, shape, ...fieldsOf(entry)];
	}
	for (const key of frontier.aliases) yield ['alias', key];
	for (const wording of progress.wordings) yield ['wording', wording];
	for (const kind of LEARNED) {
		for (const [name, count] of progress.learned[kind]) yield [kind, name, count];
	}
}

function fieldsOf({ kind, depth, parent, rank, isDoubtful = false, dates }: Entry): Row {
	// The next execution's own rows say which pages are known.
	const [as, at] = kind === 'known' ? ['page', RANK.named] : [kind, rank];
	const when = dates ? [dates.published ?? null, dates.modified ?? null] : [];
	return [as, depth, at, parent, isDoubtful, ...when];
}

/** Throws a SettingError for a string that is damaged or belongs to another start URL. */
export async function readResume(typed: string, start: string): Promise<Progress | null> {
	const text = typed.replace(/[\s"']/g, '');
	if (!READABLE.test(text)) {
		throw refusal(
			/^r\d+\./.test(text)
				? 'comes from a later version of this package. Update the package, or leave it empty.'
				: 'must be the "resume" field of an earlier Summary, or empty.',
		);
	}
	const reader = new RowReader(start);
	try {
		const packed = Buffer.from(text.slice(VERSION.length + 1), 'base64url');
		const bytes = await promisify(inflate)(packed, { maxOutputLength: MAX_BYTES });
		for (let from = 0; from < bytes.length; await yieldToEventLoop()) {
			const end = bytes.indexOf('\n', from);
			check(end > from && end - from <= MAX_LINE_BYTES);
			const rows: Row[] = JSON.parse(bytes.toString('utf8', from, end));
			// Only the last batch is short.
			check(rows.length === BATCH || (rows.length < BATCH && end + 1 === bytes.length));
			for (const row of rows) reader.read(row);
			from = end + 1;
		}
		check(reader.rows > 0);
	} catch (error) {
		if (error instanceof SettingError) throw error;
		throw refusal('is damaged or cut short. Give the whole "resume" field, or leave it empty.');
	}
	return reader.progress;
}

class RowReader {
	progress: Progress | null = null;
	rows = 0;
	private readonly ranks = new Set<unknown>();

	constructor(private readonly start: string) {}

	read([type, name, ...more]: Row): void {
		check(typeof name === 'string' && (type === 'start') === (this.rows === 0));
		check(++this.rows <= MAX_RECORDS);
		if (type === 'start') {
			// r1 kept no hash route in its start.
			if (name === this.start || name === this.start.split('#')[0]) return;
			throw refusal(`belongs to a crawl of ${name.slice(0, 200)}, not to this start URL.`);
		}
		if (type === 'bearings') {
			const [folder, isSitemap] = more;
			check(webUrl(name)?.origin === name && typeof folder === 'string' && folder[0] === '/');
			this.progress = newProgress({ origin: name, folder, isSitemap: !!isSitemap, waypoints: [] });
			return;
		}
		check(this.progress !== null);
		const { root, frontier, originals, wordings, learned, setAside } = this.progress;
		const kind = LEARNED.find((it) => it === type);
		if (type === 'waypoint') root.waypoints.push(name);
		else if (type === 'queued') frontier.add(this.entryOf(name, more));
		else if (type === 'aside') {
			const [shape, entry] = [String(more[0]), this.entryOf(name, more.slice(1))];
			if (!setAside.get(shape)?.push(entry)) setAside.set(shape, [entry]);
		} else if (type === 'alias') frontier.aliases.add(name);
		else if (type === 'wording') wordings.add(name);
		else if (kind) learned[kind].set(name, Number(more[0]));
		else {
			check(type === 'done');
			frontier.done.add(name);
			for (const fingerprint of more) if (fingerprint) originals.set(String(fingerprint), name);
		}
	}

	private entryOf(url: string, [written, depth, rank, parent, isDoubtful, ...when]: Row): Entry {
		const kind = ENTRY_KINDS.find((name) => name === written);
		check(kind !== undefined && kind !== 'start' && kind !== 'known' && webUrl(url) !== null);
		check(typeof depth === 'number' && typeof rank === 'number');
		check(
			this.ranks.add(rank).size <= MAX_RANKS && (parent === null || typeof parent === 'string'),
		);
		const [published, modified] = when.map((date) => (typeof date === 'string' ? date : null));
		const dates = when.length > 0 ? { published, modified } : undefined;
		return { url, kind, depth, rank, parent, isDoubtful: isDoubtful === true, dates };
	}
}

function check(holds: boolean): asserts holds {
	if (!holds) throw new RangeError('Not a resume string');
}

function refusal(reason: string): SettingError {
	return new SettingError(crawlParameters.resume.label, reason);
}
