import { COST, type Unit } from './unit';

/** Sections or definitions share a chunk only while together they fill no more of it than this. */
const SHARED_SHARE = 0.3;
/** A section under this share says too little to be retrieved alone. */
const SMALL_SHARE = 0.15;

export function tokensOf(units: readonly Unit[]): number {
	return units.reduce((sum, { tokens, piece }) => sum + tokens + (piece ? 0 : 1), 0);
}

/**
 * The index of the unit before which to cut a run in two, or 0 for a single unit.
 *
 * Filling chunks from the left would move every later cut after an edit. So the choice depends on
 * structure and punctuation alone, and lengths only decide whether a run is cut at all. An edited
 * word can then do no more than split its own chunk, or join it to the other half of its run.
 */
export function bestCut(units: readonly Unit[]): number {
	const total = units.reduce((sum, { weight }) => sum + weight, 0);
	let best = { at: 0, cost: Infinity, offCentre: 0, rank: 0 };
	let before = units[0].weight;
	for (let at = 1; at < units.length; before += units[at++].weight) {
		const { cost, rank } = units[at];
		if (cost > best.cost) continue;
		// Text is cut in its middle third. Sections go by rank alone, so that a new one moves no others.
		const offCentre = cost < COST.block ? 0 : Math.max(0, Math.abs(before / total - 0.5) - 1 / 6);
		if ((cost - best.cost || offCentre - best.offCentre || rank - best.rank) < 0)
			best = { at, cost, offCentre, rank };
	}
	return best.at;
}

/** Whether a run that would fit in one chunk is better cited and retrieved as two. */
export function isBetterApart(units: readonly Unit[], cut: number, budget: number): boolean {
	const { cost } = units[cut];
	if (cut === 0 || cost >= COST.block) return false;
	if (cost === COST.page) return true;
	const kindEnd = cost < COST.term ? COST.term : COST.block;
	const [first, second] = [tokensOf(units.slice(0, cut)), tokensOf(units.slice(cut))];
	if (first + second <= budget * SHARED_SHARE) return false;
	const isPair = units.every((unit, at) => at === 0 || at === cut || unit.cost >= kindEnd);
	return !isPair || Math.min(first, second) >= budget * SMALL_SHARE;
}
