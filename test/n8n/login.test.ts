import { startMembersSite } from '../support/members-site';
import { n8n } from '../support/n8n';
import { trackingWorkflow } from '../support/tracking-workflow';
import { LOCAL } from '../support/workflow';

const type = 'crawl4aiFormLoginApi';
const parameters = { siteLogin: type };

test('the Form Login credential passes its test, and a wrong password fails it', async () => {
	const { login } = await startMembersSite();
	const tested = async (data) => {
		const credentials = { ...(await n8n.credential(type, data))[type], type, data };
		return await n8n.rest('POST', '/credentials/test', { credentials });
	};
	expect(await tested(login)).toMatchObject({ status: 'OK' });
	expect(await tested({ ...login, password: 'wrong' })).toMatchObject({
		status: 'Error',
		message: expect.stringContaining('rejected the user name or the password'),
	});
});

test('all items share one login, whose password is in neither the execution nor the log', async () => {
	const site = await startMembersSite();
	const run = await n8n.runNode(
		'crawl4aiMarkdown',
		{ ...parameters, url: '={{ $json.url }}', options: LOCAL },
		{
			items: site.paths.map((path) => ({ url: site.url(path) })),
			credentials: await n8n.credential(type, site.login),
		},
	);
	expect(run.json('Node').map(({ title }) => title)).toEqual(['Note 0', 'Note 1', 'Note 2']);
	expect(site.state.posts).toHaveLength(1);
	expect(JSON.stringify(run.runData) + n8n.log()).not.toMatch(/word(=|%3D)1/);
});

test('neither a session that keeps ending nor a wrong password changes a synced table', async () => {
	const site = await startMembersSite(12);
	const night = async (login) => {
		const credentials = await n8n.credential(type, login);
		return await n8n.run(trackingWorkflow(site.url(), 'members', parameters, { credentials }));
	};
	expect((await night(site.login)).json('Save')).toHaveLength(13);
	const wrong = await night({ ...site.login, password: 'wrong' });
	expect(wrong.error.message).toContain('rejected the user name or the password');
	site.state.lifetime = 2;
	expect((await night(site.login)).json('Save')).toEqual([]);
	site.state.lifetime = Infinity;
	const after = await night(site.login);
	expect(after.json('Rows')).toEqual(wrong.json('Rows'));
	expect(after.json('Node')).toEqual([]);
});
