import { digest } from '../../../scrape/signals/crawl-signals';
import { steadyAddress } from '../../../site/changes/noise/addresses';
import type { Validators } from '../../../site/changes/state';
import { isRecent, type Dates } from '../../../site/selection/recency';
import { inSlices } from '../../../site/slices';
import type { Failures } from '../state';
import type { KnownListings, Listing } from './listings';

const MARK_LENGTH = 8;
export const MAX_ADDRESSES = 100_000;
const MAX_WAITING = 2000;
const MAX_LISTINGS = 500;
const DAY_MS = 86_400_000;

/** An address that is new, and has not been read yet. */
export interface WaitingPage extends Failures {
	url: string;
	namedBy: Listing['kind'];
	dates?: Dates;
}

/** What is kept of one site between polls. */
export interface SiteMemory {
	/** When it was first read, in milliseconds. */
	since: number;
	/** The marks of all addresses that it has named, oldest first. */
	seen: string;
	/** Set once marks had to be dropped. An unknown address in a sitemap then needs a date to be new. */
	isPartial?: boolean;
	/** By their marks, the listings that have been read. */
	listings: Record<string, Validators>;
	/** By their marks, when the usual places of feeds and sitemaps were found empty. */
	absent: Record<string, number>;
	waiting: WaitingPage[];
}

/** Equal for the spellings of an address that a site may change between: scheme, `www` and final slash. */
export function markOf(address: string): string {
	const bare = steadyAddress(address, false).replace(/^https?:\/\/(?:www\.)?|\/(?=\?|$)/g, '');
	return digest(bare).slice(0, MARK_LENGTH);
}

/** Keeps the newest `count` marks. */
export function forgetOldest(memory: SiteMemory, count: number): void {
	if (memory.seen.length <= count * MARK_LENGTH) return;
	memory.seen = memory.seen.slice(memory.seen.length - count * MARK_LENGTH);
	memory.isPartial = true;
}

export const countOf = ({ seen }: SiteMemory): number => seen.length / MARK_LENGTH;

/** Tells which of the addresses that a site names are new. */
export class SiteRecord implements KnownListings {
	private readonly kept: SiteMemory;
	private readonly seen: Set<string>;
	private readonly isFirstPoll: boolean;

	constructor(memory?: SiteMemory) {
		this.isFirstPoll = !memory;
		this.kept = structuredClone(memory) ?? {
			since: Date.now(),
			seen: '',
			listings: {},
			absent: {},
			waiting: [],
		};
		this.seen = new Set(this.kept.seen.match(new RegExp(`.{${MARK_LENGTH}}`, 'g')));
	}

	/** A copy, which later changes leave alone. */
	get memory(): SiteMemory {
		const { listings, absent, waiting } = this.kept;
		const recent = Object.entries(absent).filter(([, at]) => Date.now() - at < DAY_MS);
		const memory = {
			...this.kept,
			listings: Object.fromEntries(Object.entries(listings).slice(-MAX_LISTINGS)),
			absent: Object.fromEntries(recent),
			waiting: waiting.map((page) => ({ ...page })),
		};
		forgetOldest(memory, MAX_ADDRESSES);
		return memory;
	}

	get since(): number {
		return this.kept.since;
	}

	get waiting(): readonly WaitingPage[] {
		return this.kept.waiting;
	}

	/**
	 * A listing that is read for the first time is only recorded, whenever that is: a sitemap that was
	 * down, or that a site has just added, is full of old pages. There only a date shows a new one.
	 */
	async add({ url, kind, entries, sitemaps, validators }: Listing): Promise<void> {
		const { listings, waiting, isPartial } = this.kept;
		const isKnown = !this.isFirstPoll && this.validatorsOf(url) !== undefined;
		const isForgetful = isPartial && kind === 'sitemap';
		const waitingAt = new Map(waiting.map((page) => [page.url, page]));
		let isWhole = true;
		await inSlices(entries, ({ url, dates }) => {
			const named = { url, namedBy: kind, ...(dates && { dates }) };
			const waiter = kind !== 'page' && waitingAt.get(url);
			if (waiter && waiter.namedBy !== 'feed') Object.assign(waiter, named);
			if (this.has(url)) return;
			const isNew =
				(isKnown && !isForgetful) || (!this.isFirstPoll && isRecent(dates ?? {}, this.since));
			if (isNew && waiting.length >= MAX_WAITING) return void (isWhole = false);
			if (isNew) waiting.push(named);
			if (isNew || !isForgetful) this.note(url);
		});
		// A sitemap that is new in a known index, such as the month's, holds new pages.
		for (const sitemap of sitemaps.filter((it) => !this.has(it))) {
			if (isKnown && !isPartial) listings[markOf(sitemap)] ??= NO_VALIDATORS;
			this.note(sitemap);
		}
		listings[markOf(url)] = isWhole ? validators : NO_VALIDATORS;
	}

	/** `text` is an address, or a page's fingerprint. */
	has(text: string): boolean {
		return this.seen.has(markOf(text));
	}

	note(text: string): void {
		const mark = markOf(text);
		if (!this.seen.has(mark)) this.kept.seen += mark;
		this.seen.add(mark);
	}

	finish(page: WaitingPage): void {
		this.kept.waiting = this.kept.waiting.filter((other) => other !== page);
	}

	validatorsOf(url: string): Validators | undefined {
		return this.kept.listings[markOf(url)];
	}

	isAbsent(url: string): boolean {
		return Date.now() - (this.kept.absent[markOf(url)] ?? 0) < DAY_MS;
	}

	/** One that has been there is asked for again at once. */
	noteAbsent(url: string): void {
		if (!this.validatorsOf(url)) this.kept.absent[markOf(url)] = Date.now();
	}
}

const NO_VALIDATORS: Validators = { etag: '', modified: '' };
