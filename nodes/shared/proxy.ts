import type {
	ICredentialDataDecryptedObject,
	ICredentialsDecrypted,
	INodeCredentialTestResult,
} from 'n8n-workflow';
import { readGateway, readProxyList, type Proxy } from '../../src/net/proxy/proxy-list';

export function readProxies(credential: ICredentialDataDecryptedObject): Proxy[] {
	const text = (name: string): string => String(credential[name] ?? '');
	const protocol = (text('protocol') || 'http') as Proxy['protocol'];
	if (credential.mode === 'list') return readProxyList(text('list'), protocol);
	const [host, username, password] = ['host', 'username', 'password'].map(text);
	return [readGateway({ protocol, host, port: Number(credential.port), username, password })];
}

/** The credential's Test button. */
export async function testProxy({
	data = {},
}: ICredentialsDecrypted): Promise<INodeCredentialTestResult> {
	const { checkProxies } = await import('../../src/net/proxy/check-proxies.js');
	try {
		const { ok, message } = await checkProxies(readProxies(data));
		return { status: ok ? 'OK' : 'Error', message };
	} catch (error) {
		return { status: 'Error', message: (error as Error).message };
	}
}
