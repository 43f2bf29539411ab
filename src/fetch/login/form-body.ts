import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import type { LoginForm } from './form';
import type { LoginSettings } from './settings';

/** The URL standard's "application/x-www-form-urlencoded percent-encode set". */
const ESCAPED = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

export function formEncoded(text: string, encoding: string): string {
	return percentEncodeAfterEncoding(encoding, text, ESCAPED, true);
}

/** What a browser would post for a form with this login filled in. */
export async function formBody(
	{ entries, isMultipart, encoding }: LoginForm,
	login: LoginSettings,
): Promise<{ type: string; body: Buffer }> {
	const pairs = entries.map(([name, value]) => [
		name,
		typeof value === 'string' ? value : login[value.role],
	]);
	if (!isMultipart) {
		const fields = pairs.map((pair) => pair.map((text) => formEncoded(text, encoding)).join('='));
		return { type: 'application/x-www-form-urlencoded', body: Buffer.from(fields.join('&')) };
	}
	const data = new FormData();
	for (const [name, value] of pairs) data.append(name, value);
	const encoded = new Response(data);
	return {
		type: encoded.headers.get('content-type')!,
		body: Buffer.from(await encoded.arrayBuffer()),
	};
}
