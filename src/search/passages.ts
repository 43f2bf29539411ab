import { Terms } from '../query/terms';
import { splitWords } from '../query/words';
import { chunkItems, type ChunkItem } from '../scrape/item';
import type { PageResult } from '../scrape/page-result';
import { inSlices } from '../site/slices';
import { Ranking, type Ranked } from './ranking';

/** A chunk that answers a query. Scores compare the passages of one answer, and nothing else. */
export interface Passage extends Omit<ChunkItem, 'ranking'> {
	score: number;
}

/** What a search keeps of a page. */
export interface ReadPage {
	chunks: ChunkItem[];
	language: string | null;
}

export function readPageOf({ item, chunks = [] }: PageResult): ReadPage {
	const opened = chunks.map((chunk) => {
		const { text, tokens } = chunk.ranking!.opening;
		return text
			? { ...chunk, text: `${text}\n\n${chunk.text}`, tokens: tokens + chunk.tokens }
			: chunk;
	});
	return {
		chunks: chunks.length > 0 ? chunkItems(item, opened) : [],
		language: item.metadata.language ?? null,
	};
}

/** A query's terms, by the rules of the language that a page is written in. */
export function termsFor(query: string, page?: ReadPage): Terms {
	const sample = page?.chunks.slice(0, 10).flatMap(({ text }) => splitWords(text.slice(0, 5000)));
	return new Terms(query, sample?.length ? sample : splitWords(query), page?.language ?? null);
}

/** Text that several pages repeat is given once. */
export function passagesOf(ranked: readonly Ranked[], most: number): Passage[] {
	const passages = new Map<string, Passage>();
	for (const { chunk, score } of ranked) {
		const body = chunk.text.slice(chunk.text.indexOf('\n') + 1);
		const name = body.length > 200 ? body : chunk.text;
		if (passages.size === most) break;
		if (passages.has(name)) continue;
		const passage = { score: Number(score.toPrecision(4)), ...chunk };
		delete passage.ranking;
		passages.set(name, passage);
	}
	return [...passages.values()];
}

/** The passages of one page that match a query, best first. */
export async function searchPage(
	result: PageResult,
	query: string,
	most: number,
): Promise<Passage[]> {
	const page = readPageOf(result);
	const ranking = new Ranking(termsFor(query, page));
	await inSlices(page.chunks, (chunk) => ranking.add(chunk));
	return passagesOf(ranking.best(), most);
}
