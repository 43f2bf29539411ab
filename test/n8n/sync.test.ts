import { json } from 'node:stream/consumers';
import { crawl, linking, tagged } from '../site/support';
import { example } from '../support/examples';
import { n8n } from '../support/n8n';
import { startPostgres } from '../support/postgres';
import { describeWith } from '../support/proxies';
import { page, startSite } from '../support/site';

const guide = (title, edition) =>
	tagged(
		page(
			title,
			['Soil', 'Water', 'Light']
				.map(
					(part) =>
						`<h2>${part}</h2><p>${`Edition ${edition} says of ${title} that it's ${part} that counts. `.repeat(25)}</p>`,
				)
				.join(''),
		),
	);

/** A stand-in for OpenAI's embeddings API, which refuses once `left` requests are used up. */
async function startEmbeddings() {
	const api = { texts: [], left: Infinity };
	const embed = async (request) => {
		const { input, encoding_format } = await json(request);
		if (api.left-- <= 0) return 400;
		api.texts.push(...input);
		const data = input.map((text, index) => {
			const vector = [text.length, 1, 0];
			const packed = Buffer.from(new Float32Array(vector).buffer).toString('base64');
			return { index, embedding: encoding_format === 'base64' ? packed : vector };
		});
		return { headers: { 'content-type': 'application/json' }, body: JSON.stringify({ data }) };
	};
	return Object.assign(api, { url: (await startSite({ '/v1/embeddings': embed })).url('/v1') });
}

describeWith('micromamba')('the nightly sync leaves the store equal to the site', () => {
	// A comma and a quote in an address must stay text in the query that deletes its vectors.
	const ODD = "/docs/peas,-o'clock";
	let site, postgres, embeddings, workflow;

	const sorted = (chunks) => chunks.map(({ url, text }) => `${url} ${text}`).sort();
	const stored = () =>
		postgres.rows("SELECT id, metadata->>'url' AS url, text FROM documentation ORDER BY id");

	/** Runs the workflow, and gives the titles of the pages that it embedded. */
	async function night(failure = undefined) {
		embeddings.texts.length = 0;
		const run = await n8n.run(workflow);
		expect(run.error?.message).toEqual(failure);
		return [
			...new Set(embeddings.texts.map((text) => /(?:says of|All about) (\w+)/.exec(text)[1])),
		];
	}

	async function expectInStep() {
		const { pages } = await crawl(site.url('/docs/'), { output: 'chunks' });
		const chunks = pages.flatMap(({ final_url, chunks = [] }) =>
			chunks.map(({ text }) => ({ url: final_url, text })),
		);
		expect(sorted(stored())).toEqual(sorted(chunks));
	}

	beforeAll(async () => {
		[postgres, embeddings] = [await startPostgres(), await startEmbeddings()];
		site = await startSite({
			'/docs/': tagged(linking('Index', 'beans', ODD, 'kale', 'leeks')),
			'/docs/beans': guide('Beans', 1),
			[ODD]: guide('Peas', 1),
			'/docs/kale': guide('Kale', 1),
		});
		const draft = example('documentation-sync', site);
		const credentials = await n8n.credential('postgres', postgres.login);
		for (const name of ['Make vector table', 'Delete old vectors', 'Embed and store']) {
			draft.node(name).credentials = credentials;
		}
		draft.node('Embeddings').credentials = await n8n.credential('openAiApi', {
			apiKey: 'k',
			url: embeddings.url,
		});
		draft.node('Embed and store').parameters.embeddingBatchSize = 2;
		Object.assign(draft.node('Crawl Site').parameters.options, { delayMs: 0, maxRetries: 0 });
		workflow = await n8n.save(draft);
	});

	test('on the first night, and on a second one that embeds nothing', async () => {
		expect(await night()).toEqual(['Index', 'Beans', 'Peas', 'Kale']);
		await expectInStep();
		const before = stored();
		expect(await night()).toEqual([]);
		expect(stored()).toEqual(before);
	});

	test('after an edit', async () => {
		site.routes[ODD] = guide('Peas', 2);
		expect(await night()).toEqual(['Peas']);
		await expectInStep();
	});

	test('after a night with only a deletion, and after the page is back', async () => {
		site.routes['/docs/kale'] = 404;
		expect(await night()).toEqual([]);
		await expectInStep();
		site.routes['/docs/kale'] = guide('Kale', 1);
		expect(await night()).toEqual(['Kale']);
		await expectInStep();
	});

	test('after a page answers 500 once, whose vectors stay', async () => {
		const before = stored();
		site.routes['/docs/beans'] = 500;
		expect(await night()).toEqual([]);
		expect(stored()).toEqual(before);
		site.routes['/docs/beans'] = guide('Beans', 1);
		expect(await night()).toEqual([]);
		await expectInStep();
	});

	test.each([
		['stays edited', 2, 2],
		['reverts', 3, 2],
	])('after embedding fails halfway through a page that then %s', async (_, first, then) => {
		site.routes['/docs/beans'] = guide('Beans', first);
		embeddings.left = 1;
		await night(expect.stringMatching(/400|Bad request/i));
		expect(stored().filter(({ url }) => url.endsWith('beans'))).toHaveLength(2);
		site.routes['/docs/beans'] = guide('Beans', then);
		embeddings.left = Infinity;
		expect(await night()).toEqual(['Beans']);
		await expectInStep();
	});

	test('after embedding fails halfway through a new page that then goes again', async () => {
		site.routes['/docs/leeks'] = guide('Leeks', 1);
		embeddings.left = 1;
		expect(await night(expect.stringMatching(/400|Bad request/i))).toEqual(['Leeks']);
		site.routes['/docs/leeks'] = 404;
		embeddings.left = Infinity;
		expect(await night()).toEqual([]);
		await expectInStep();
	});
});
