import type {
	ICredentialDataDecryptedObject,
	ICredentialsDecrypted,
	INodeCredentialTestResult,
	INodeProperties,
} from 'n8n-workflow';
import type { RendererSettings } from '../../src/browser/renderer';
import { SettingError } from '../../src/errors';
import { readRemote, type RemoteBrowser } from '../../src/browser/pool/remote';
import type { AccessContext } from './context';

export const BROWSER_CREDENTIAL = 'crawl4aiBrowserApi';

const SWITCH = {
	displayName: 'Use Remote Browser',
	name: 'useRemoteBrowser',
	type: 'boolean',
	noDataExpression: true,
	default: false,
	description:
		'Whether pages that JavaScript fills in are opened in the browser of a credential, and not in one where n8n runs',
} as const;

/**
 * Version 1 of the nodes was released without the switch. n8n neither hands out nor saves a hidden
 * credential, so there the switch is on, and means "if a credential is chosen".
 */
export const browserSwitches: INodeProperties[] = [
	{ ...SWITCH, default: true, displayOptions: { show: { '@version': [1] } } },
	{ ...SWITCH, displayOptions: { show: { '@version': [{ _cnd: { gt: 1 } }] } } },
];

function remoteOf({ endpoint, token }: ICredentialDataDecryptedObject): RemoteBrowser {
	return readRemote(String(endpoint ?? ''), String(token ?? ''));
}

export async function readBrowser(
	node: AccessContext,
	index: number,
): Promise<Pick<RendererSettings, 'browser' | 'browserFault'>> {
	if (!node.getNodeParameter(SWITCH.name, index, false)) return {};
	const { credentials, typeVersion } = node.getNode();
	if (!credentials?.[BROWSER_CREDENTIAL]) {
		if (typeVersion === 1) return {};
		throw new SettingError(SWITCH.displayName, 'choose a credential, or turn it off');
	}
	let credential: ICredentialDataDecryptedObject;
	try {
		credential = await node.getCredentials(BROWSER_CREDENTIAL, index);
	} catch (error) {
		const browserFault = `The Remote Browser credential cannot be read (${(error as Error).message}). Choose another, or turn off "${SWITCH.displayName}".`;
		return { browserFault };
	}
	return { browser: remoteOf(credential) };
}

/** The credential's Test button. */
export async function testBrowser({
	data = {},
}: ICredentialsDecrypted): Promise<INodeCredentialTestResult> {
	const { checkBrowser } =
		require('../../src/browser/pool/check-browser.js') as typeof import('../../src/browser/pool/check-browser.js');
	try {
		const { ok, message } = await checkBrowser(remoteOf(data));
		return { status: ok ? 'OK' : 'Error', message };
	} catch (error) {
		return { status: 'Error', message: (error as Error).message };
	}
}
