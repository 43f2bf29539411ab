import { playStories, STORIES_MS } from '../../site/changes/stories';
import { pathOf } from '../../site/support';
import { memoryStore, sync } from './support';

function storeKeeper(url) {
	const store = memoryStore();
	const contents = () => {
		const pages = new Map();
		for (const { text, metadata } of store.all()) {
			const path = pathOf(metadata.url);
			pages.set(path, [...(pages.get(path) ?? []), text.match(/Edition.*/)?.[0]]);
		}
		return pages;
	};
	return {
		async sync(settings, crashAfter) {
			store.writesLeft = crashAfter ?? Infinity;
			return await sync(store, url, settings).catch((error) => {
				if (!error.message.includes('killed')) throw error;
			});
		},
		contents,
		guarded: () => contents().size,
		async expectSettled(sync) {
			expect((await sync()).changes).toEqual([]);
			expect(store.embedded).toEqual([]);
			await sync();
			expect(store.writes).toBe(0);
		},
	};
}

test(
	'whatever came before, one good night leaves the vector store equal to the site',
	() => playStories(storeKeeper),
	STORIES_MS,
);
