import { withoutPossibleSessions } from '../../scrape/session-ids';

/** After this many pages were the same with and without it, a parameter is a session's everywhere. */
const PROOFS = 3;
/** Two pages differed in nothing but this parameter, so it names content. */
const DISPROVED = -1;

/** `sid` and its like also number records, so they are dropped only once the content has proved equal. */
export class SessionParameters {
	constructor(private readonly proofs: Map<string, number>) {}

	strip(key: string): string {
		if (this.proofs.size === 0 || !key.includes('?')) return key;
		return withPairs(key, (pair) => !this.proofs.has(pair) && !this.isProven(nameOf(pair)));
	}

	learnCopy(key: string, original: string): void {
		const bare = withoutSuspects(key);
		if (bare !== withoutSuspects(original)) return;
		for (const pair of suspectsOf(key).filter((it) => !suspectsOf(original).includes(it))) {
			// Two empty records are equal too, so only the plain page proves a value to mean nothing.
			if (original === bare && bare.endsWith('/')) this.proofs.set(pair, 1);
			const [name, proof] = [nameOf(pair), `${nameOf(pair)} ${bare}`];
			if (this.proofs.has(proof) || this.proofs.get(name) === DISPROVED) continue;
			this.proofs.set(proof, 1).set(name, (this.proofs.get(name) ?? 0) + 1);
		}
	}

	/** For a page that was no copy. */
	learnPage(key: string): void {
		for (const name of suspectsOf(key).map(nameOf)) {
			const seen = `seen ${name} ${withoutSuspects(key)}`;
			this.proofs.set(this.proofs.has(seen) ? name : seen, DISPROVED);
		}
	}

	private isProven(name: string): boolean {
		return (this.proofs.get(name) ?? 0) >= PROOFS;
	}
}

const nameOf = (pair: string): string => pair.split('=')[0];
const isSuspect = (pair: string): boolean => withoutPossibleSessions(`?${pair}`) === '';
const suspectsOf = (key: string): string[] => key.split('?')[1]?.split('&').filter(isSuspect) ?? [];
const withoutSuspects = (key: string): string => withPairs(key, (pair) => !isSuspect(pair));

function withPairs(key: string, keeps: (pair: string) => boolean): string {
	return key.replace(/\?([^#]*)/, (_, query: string) => {
		const pairs = query.split('&').filter(keeps);
		return pairs.length > 0 ? `?${pairs.join('&')}` : '';
	});
}
