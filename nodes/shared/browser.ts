import type {
	ICredentialDataDecryptedObject,
	ICredentialsDecrypted,
	IExecuteFunctions,
	INodeCredentialTestResult,
} from 'n8n-workflow';
import { readRemote, type RemoteBrowser } from '../../src/browser/pool/remote';

export const BROWSER_CREDENTIAL = 'crawl4aiBrowserApi';

function remoteOf({ endpoint, token }: ICredentialDataDecryptedObject): RemoteBrowser {
	return readRemote(String(endpoint ?? ''), String(token ?? ''));
}

/** The credential is optional. It stays on a node that is switched to a source that fetches nothing. */
export async function readBrowser(node: IExecuteFunctions): Promise<RemoteBrowser | undefined> {
	const fetches = node.getNodeParameter('source', 0, 'url') === 'url';
	if (!fetches || !node.getNode().credentials?.[BROWSER_CREDENTIAL]) return undefined;
	return remoteOf(await node.getCredentials(BROWSER_CREDENTIAL));
}

/** The credential's Test button. */
export async function testBrowser({
	data = {},
}: ICredentialsDecrypted): Promise<INodeCredentialTestResult> {
	const { checkBrowser } = await import('../../src/browser/pool/check-browser.js');
	try {
		const { ok, message } = await checkBrowser(remoteOf(data));
		return { status: ok ? 'OK' : 'Error', message };
	} catch (error) {
		return { status: 'Error', message: (error as Error).message };
	}
}
