import type {
	ICredentialDataDecryptedObject,
	ICredentialsDecrypted,
	INodeCredentialTestResult,
} from 'n8n-workflow';
import { SettingError } from '../../src/errors';
import { readGateway, readProxyList, type Proxy } from '../../src/net/proxy/proxy-list';

export function readProxies(credential: ICredentialDataDecryptedObject): Proxy[] {
	const text = (name: string): string => String(credential[name] ?? '');
	const protocol = (text('protocol') || 'http') as Proxy['protocol'];
	if (credential.mode === 'list') {
		// n8n's stand-in for a masked value. Version 0.1.0 masked the list, and an edit then saved this.
		if (text('list').includes('__n8n_BLANK_VALUE_')) {
			throw new SettingError(
				'Proxy List',
				'was lost when it was edited. Paste the whole list again.',
			);
		}
		const login = { username: text('listUsername').trim(), password: text('listPassword') };
		return readProxyList(text('list'), protocol).map((proxy) =>
			proxy.username || proxy.password ? proxy : { ...proxy, ...login },
		);
	}
	const [host, username, password] = ['host', 'username', 'password'].map(text);
	return [readGateway({ protocol, host, port: Number(credential.port), username, password })];
}

/** The credential's Test button. */
export async function testProxy({
	data = {},
}: ICredentialsDecrypted): Promise<INodeCredentialTestResult> {
	const { checkProxies } =
		require('../../src/net/proxy/check-proxies.js') as typeof import('../../src/net/proxy/check-proxies.js');
	try {
		const { ok, message } = await checkProxies(readProxies(data));
		return { status: ok ? 'OK' : 'Error', message };
	} catch (error) {
		return { status: 'Error', message: (error as Error).message };
	}
}
