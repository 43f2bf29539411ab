import { page, startSite } from '../../support/site';
import { startTable } from '../support';

test.each(['gzip', 'br'])(
	'a page that Apache tags with -%s is not downloaded again',
	async (mark) => {
		let [version, downloads] = [1, 0];
		const site = await startSite({
			'/': ({ headers }) => {
				const etag = `"v${version}"`;
				if (headers['if-none-match']?.split(', ').includes(etag))
					return { status: 304, headers: { etag } };
				downloads++;
				return { headers: { etag: `"v${version}-${mark}"` }, body: page(`Version ${version}`) };
			},
		});
		const { night } = startTable(site.url());
		await night();
		const actions = [(await night()).action, (await night()).action];
		expect([actions, downloads]).toEqual([Array(2).fill({ '/': 'none' }), 1]);
		version++;
		expect((await night()).change).toEqual({ '/': 'changed' });
	},
);
