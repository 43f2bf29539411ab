import { egressPolicy } from '../../../nodes/shared/egress';
import { readOne } from '../../support/crawler';
import { page, startSite } from '../../support/site';

function policyWith(env) {
	const replaced = jest.replaceProperty(process, 'env', env);
	try {
		return egressPolicy({ helpers: {} });
	} finally {
		replaced.restore();
	}
}

describe('in an n8n that does not hand its SSRF policy to nodes', () => {
	test.each([{}, { N8N_SSRF_PROTECTION_ENABLED: 'false' }])('there is none with %j', (env) => {
		expect(policyWith(env)).toBeUndefined();
	});

	test.each([{ N8N_SSRF_PROTECTION_ENABLED: 'true' }, { N8N_SSRF_PROTECTION_ENABLED_FILE: 'on' }])(
		'Allow Private Network does not override %j',
		async (env) => {
			const site = await startSite({ '/': page('Home') });
			const policy = policyWith(env);
			for (const host of ['127.0.0.1', 'localhost']) {
				const item = await readOne(
					`http://${host}:${site.port}`,
					{ allowPrivateNetwork: true },
					{ policy },
				);
				expect(item.error_message).toMatch(/SSRF protection/);
			}
			expect(site.requests).toEqual([]);
			await expect(policy.checkResolved(new URL('http://localhost'))).rejects.toThrow(/SSRF/);
		},
	);

	test("a blocklist of the operator's own stops the node", () => {
		const env = {
			N8N_SSRF_PROTECTION_ENABLED: '1',
			N8N_SSRF_BLOCKED_IP_RANGES: 'default,192.0.2.0/24',
		};
		expect(() => policyWith(env)).toThrow(/update n8n/);
	});
});
