import { Crawl4aiProxyApi } from '../../../credentials/Crawl4aiProxyApi.credentials';
import { readProxies } from '../../../nodes/shared/proxy';

test('the list is not masked, so a line can be added to it, and its shared password is', () => {
	const masked = new Crawl4aiProxyApi().properties.filter((field) => field.typeOptions?.password);
	expect(masked.map(({ name }) => name)).toEqual(['password', 'listPassword']);
});

test('the shared login serves the lines that have none', () => {
	const list = 'a.test:1\nb.test:2:own:word';
	expect(
		readProxies({ mode: 'list', list, listUsername: 'all', listPassword: 'key' }),
	).toMatchObject([
		{ username: 'all', password: 'key' },
		{ username: 'own', password: 'word' },
	]);
});

test('a list that an edit destroyed while it was masked says so', () => {
	const list = '__n8n_BLANK_VALUE_e5362baf-c777-4d57-a609-6eaf1f9e87f6\na.test:1';
	expect(() => readProxies({ mode: 'list', list })).toThrow(/Paste the whole list again/);
});
