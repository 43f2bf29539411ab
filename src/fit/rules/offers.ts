import type { Block } from '../../page/page';
import { bytes } from '../arrays';
import { Cue } from '../cues';
import { around, sumByGroup } from '../groups';
import { Target, type Layout } from '../layout';
import { Mark, Topic } from '../names';
import { sumByClass } from '../sequence';
import { isElsewhere, type Boilerplate } from './boilerplate';

/** How many blocks before and after its title a product's offer may stand. */
const [BEFORE, AFTER] = [4, 45];
const MOST_PRICES = 5;
const MOST_PLANS = 8;
const LONGEST_LINE = 80;
const STOCK =
	/\b(in|out of|low|en|sin) stock|sold out|(un|not )available|pre-?order|only \d+ left|(ships|dispatched) (with)?in|auf lager|lieferbar|ausverkauft|épuisé|agotado|esaurito|disponib|voorraad|uitverkocht|dostępn|skladem|наличии|在庫|[有缺现]货/i;
const OPTION =
	/^((select|choose) (an? |your )?)?(size|colou?r|größe|farbe|taille|couleur|talla|taglia|colore|maat|kleur|rozmiar|kolor|размер|цвет|サイズ|カラー)s?( ?[:：]|$)/i;

/** Sets the blocks with a product's price, stock and options, and those of plan cards, to 1 in `facts`. */
export function findOffers(
	layout: Layout,
	boilerplate: Boilerplate,
	blocks: readonly Block[],
	facts: Uint8Array,
): void {
	const { groups, texts, cues, linked, title } = layout;
	const isAmount = (block: number): boolean =>
		(boilerplate.topics[block] & Topic.price) > 0 &&
		texts.digits[block] > 0 &&
		texts.size[block] < 20;
	const isPrice = (block: number): boolean =>
		((cues[block] & Cue.price) > 0 || isAmount(block)) && !isElsewhere(boilerplate, block);
	const prices: number[] = [];
	for (let block = 0; block < layout.count; block++) if (isPrice(block)) prices.push(block);
	const isDeclared = layout.declaredPrice !== null;
	if (prices.length === 0 && !isDeclared) return;
	const isTag = (block: number): boolean => texts.size[block] < LONGEST_LINE / 2;
	const priced = sumByGroup(groups, (block) => Number(isTag(block) && isPrice(block)));
	const links = sumByGroup(groups, (block) =>
		Number(linked[block] > 0.6 && layout.target[block] > Target.samePage),
	);
	const { kin } = groups;
	const pricedKin = sumByClass(kin, (group) =>
		Number(priced[group] > 0 && groups.last[group] > groups.first[group]),
	);
	const keep = (group: number): void => {
		for (let block = groups.first[group]; block <= groups.last[group]; block++)
			if (
				texts.size[block] > 0 &&
				(linked[block] < 0.6 || layout.target[block] === Target.samePage)
			)
				facts[block] = 1;
	};

	// Cards with a price are other products when they open with a link, and else plans or variants.
	const isTeaser = bytes(layout.count);
	for (let group = 1; group < groups.count; group++) {
		if (pricedKin[kin[group]] < 2) continue;
		const [first, last] = [groups.first[group], groups.last[group]];
		if (first <= title || last - first > 80 || isTeaser[first]) continue;
		const opens = layout.target
			.subarray(first, Math.min(first + 3, last))
			.some((target) => target > Target.samePage);
		// Two columns of one product's page look alike too.
		if (opens || links[group] > 1 + (last - first) / 4)
			isTeaser.fill(Number(pricedKin[kin[group]] > 2), first, last + 1);
		else if (
			last - first > 2 &&
			pricedKin[kin[group]] <= MOST_PLANS &&
			!(isDeclared && first > title + AFTER) &&
			!isElsewhere(boilerplate, first) &&
			!(boilerplate.marks[first] & (Mark.comment | Mark.sidebar))
		)
			keep(group);
	}

	const own = prices.filter((block) => !isTeaser[block] && block >= title - BEFORE);
	const near = own.filter((block) => block <= title + AFTER);
	const isLabelled = (block: number): boolean =>
		boilerplate.marks[block] & Mark.product
			? texts.size[block] < LONGEST_LINE || block <= title + BEFORE
			: isTag(block) && block < title + 2 * BEFORE;
	if (!isDeclared && (title < 0 || !near.some(isLabelled))) return;
	const amount = new RegExp(
		`(?<!\\d)${[...String(parseInt(layout.declaredPrice ?? ''))].join('[.,\\s]?')}(?!\\d)`,
	);
	const declared = [...own, ...prices].find((block) => amount.test(blocks[block].text));
	for (const block of [
		...near.filter((block, at) => at < 2 || isTag(block)).slice(0, MOST_PRICES),
		declared ?? own[0] ?? -1,
	]) {
		if (block < 0) continue;
		facts[block] = 1;
		// With its label or its unit.
		const box = around(groups, block, 3);
		if (
			texts.size
				.subarray(groups.first[box], groups.last[box] + 1)
				.every((size) => size < LONGEST_LINE / 2)
		)
			keep(box);
	}
	for (const { index, text } of blocks.slice(title + 1, title + AFTER)) {
		if (
			isTeaser[index] ||
			texts.size[index] > (boilerplate.topics[index] & Topic.offer ? 2 : 1) * LONGEST_LINE ||
			isElsewhere(boilerplate, index)
		)
			continue;
		if (OPTION.test(text)) keep(around(groups, index, 14));
		else if (boilerplate.topics[index] & Topic.offer || STOCK.test(text))
			keep(groups.ofBlock[index]);
	}
}
