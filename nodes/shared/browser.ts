import type {
	ICredentialDataDecryptedObject,
	ICredentialsDecrypted,
	IExecuteFunctions,
	INodeCredentialTestResult,
} from 'n8n-workflow';
import type { Captures } from '../../src/browser/actions/capture';
import { readRemote, type RemoteBrowser } from '../../src/browser/pool/remote';
import type { Emitted } from './outputs';

export const BROWSER_CREDENTIAL = 'crawl4aiBrowserApi';

const FILES = {
	screenshot: ['screenshot.png', 'image/png'],
	pdf: ['page.pdf', 'application/pdf'],
} as const satisfies Record<keyof Captures, readonly [name: string, type: string]>;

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

/** Puts a page's screenshot and PDF on the first of its items, as binary data. */
export async function withCaptures(
	node: IExecuteFunctions,
	{ captures = {} }: { captures?: Captures },
	items: Emitted[],
): Promise<Emitted[]> {
	const [first, ...others] = items;
	const taken = Object.entries(captures) as [keyof Captures, Buffer][];
	if (!first || taken.length === 0) return items;
	const binary = { ...first.binary };
	for (const [field, bytes] of taken) {
		const [name, type] = FILES[field];
		binary[field] = await node.helpers.prepareBinaryData(bytes, name, type);
	}
	return [{ ...first, binary }, ...others];
}
