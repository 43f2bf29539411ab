import { crawl, pathOf } from '../support';
import { playStories, STORIES_MS } from './stories';

/** Takes the manual's steps for a store that the node cannot write to, one write at a time. */
function* writes({ pages, changes }, table, store) {
	const outdated = changes.filter((row) => row.outdated);
	for (const { url } of outdated) yield table.set(url, '');
	for (const { url } of outdated) yield store.delete(pathOf(url));
	for (const { final_url, fit_markdown } of pages) {
		const path = pathOf(final_url);
		yield store.set(path, [...(store.get(path) ?? []), fit_markdown.match(/Edition.*/)?.[0]]);
	}
	for (const { url, state, action } of changes) {
		if (action !== 'none') yield action === 'save' ? table.set(url, state) : table.delete(url);
	}
}

function tableKeeper(url) {
	const [table, store] = [new Map(), new Map()];
	return {
		async sync(settings, crashAfter) {
			const rows = [...table].map(([url, state]) => ({ url, state }));
			const run = await crawl(url, { rows, ...settings });
			let done = 0;
			for (const steps = writes(run, table, store); !steps.next().done; ) {
				if (done++ === crashAfter) return null;
			}
			return run;
		},
		contents: () => new Map(store),
		guarded: () => [...table.values()].filter(Boolean).length,
		async expectSettled(sync) {
			expect([...table.keys()].map(pathOf).sort()).toEqual([...store.keys()].sort());
			expect((await sync()).pages).toEqual([]);
			expect((await sync()).changes.filter(({ action }) => action !== 'none')).toEqual([]);
		},
	};
}

test(
	'whatever came before, one good night leaves the store equal to the site',
	() => playStories(tableKeeper),
	STORIES_MS,
);
