import { sitemap, tagged } from '../site/support';
import { startOwnN8n } from '../support/n8n';
import { startPostgres } from '../support/postgres';
import { page, startSite } from '../support/site';
import { startEmbeddings } from '../support/vector-apis';
import { saveSync } from './support';

const PAGES = Number(process.env.SYNC_PAGES ?? 0);

/** Letters, since pages that differ only in their numbers look like an endless series. */
const nameOf = (at) =>
	String(at).replace(
		/\d/g,
		(digit) => ['ba', 'ce', 'di', 'fo', 'gu', 'ha', 'je', 'ki', 'lo', 'mu'][digit],
	);

(PAGES ? test : test.skip)(
	'SYNC_PAGES pages sync in an n8n with a 512 MB heap, also when all of them change',
	async () => {
		const [postgres, embeddings] = [await startPostgres(), await startEmbeddings(1536)];
		const host = await startOwnN8n({ NODE_OPTIONS: '--max-old-space-size=512' });
		let edition = 'first';
		const site = await startSite({
			'/sitemap.xml': () => sitemap(...urls),
			'*'(request) {
				const name = request.url.slice('/docs/'.length) || 'home';
				const text = `The ${edition} edition tells how ${name} is sown, watered and picked. `;
				return tagged(page(name, `<p>${text.repeat(15)}</p>`))(request);
			},
		});
		const urls = Array.from({ length: PAGES }, (_, at) =>
			site.url(`/docs/${at ? nameOf(at) : ''}`),
		);
		const store = {
			type: 'PGVector',
			parameters: { tableName: 'large' },
			credential: ['postgres', postgres.login],
		};
		const night = await saveSync(host, site, embeddings, store, { maxPages: PAGES });
		const expectNight = async (embedded) => {
			const { summary } = await night();
			console.log(`${summary.message} (${summary.duration_ms} ms)`);
			expect(embeddings.texts).toHaveLength(embedded);
			const query = `SELECT count(*) AS all, count(*) FILTER (WHERE text LIKE '%${edition}%') AS fresh FROM large`;
			expect(postgres.rows(query)).toEqual([{ all: PAGES, fresh: PAGES }]);
		};
		await expectNight(PAGES);
		await expectNight(0);
		edition = 'second';
		await expectNight(PAGES);
	},
	3_600_000,
);
