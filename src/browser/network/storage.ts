import type { WebStorage } from '../../fetch/cookies';
import type { Tab } from '../pool/tab';

/** A tab serves one session only, so it keeps its script. */
const served = new WeakSet<Tab>();

/** Has each page of a tab begin with what the login stored in the browser. */
export async function giveStorage(tab: Tab, storage?: WebStorage): Promise<void> {
	if (!storage || served.has(tab)) return;
	served.add(tab);
	await tab.page.addInitScript(restore, storage);
}

function restore({ origin, local, session }: WebStorage): void {
	if (location.origin !== origin) return;
	for (const [store, items] of [
		[localStorage, local],
		[sessionStorage, session],
	] as const) {
		for (const [key, value] of Object.entries(items)) {
			if (store.getItem(key) === null) store.setItem(key, value);
		}
	}
}
