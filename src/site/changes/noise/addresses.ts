import { normalizeUrl } from '../../scope/normalize-url';

const names = (list: string): RegExp => new RegExp(`^(?:${list.split(/\s+/).join('|')})$`, 'i');

/** These sign an address or guard a form, whatever their value. */
const SIGNING = names(
	String.raw`\w*(?:token|nonce|csrf|xsrf|signature|hmac)\w* sig jwt expires? expiry exp
	x-(?:amz|goog|oss)-[\w-]+ awsaccesskeyid googleaccessid key-pair-id sesskey form_?key hdn[te][as]
	cb cache_?bust(?:er)? nocache rand(?:om)? rnd _`,
);
/** These are keys when their value is no word: `key=pricing` names a page. */
const KEYS = names(String.raw`\w*key auth hash sid sess\w* secret`);
const CLOCKS = names('t ts time timestamp');
/** These say what an address leads to, however random their value looks. */
const IDENTIFIERS = names(
	String.raw`[\w-]*id v p q list doc\w* file\w* name page path url src image img item product sku
	doi commit sha rev\w* version`,
);
/** On a picture these choose a version or sign it. On a page, `v` or `t` may be a video or a topic. */
const PICTURE_VERSIONS = names(
	String.raw`v ver version rev t ts time timestamp cache hash itok s oh oe _nc_\w+ updated\w*
	modified mtime dpl [\da-f]{6,}`,
);
/** The fields of an Azure shared access signature, beside `sig`. */
const AZURE_FIELDS = names('s[eprstv] spr srt sk[a-z]+');

/** Hexadecimal, or base64 with both cases and digits. */
const RANDOM =
	/^(?=.*\d)(?:(?=.*[a-fA-F])[\da-fA-F-]{16,}|(?=.*[a-z])(?=.*[A-Z])(?=.*[a-zA-Z\d]{12})(?!.*[a-z]{9})(?:[\w.~=-]|%2[BF]|%3D){20,})$/;
const HAS_WORD = /^[a-z]{2,}[-_+%]|[-_+][a-z]{3,}$|^[a-z]{0,15}$|^\d{4}-\d\d/i;
const UNIX_TIME = /^1\d{9}(?:\d{3}|\.\d+)?$/;
const PICTURE = /\.(?:png|jpe?g|gif|webp|avif|svg|ico)$/i;
/** A bundler's hash in `logo.3f2a9c1b.png`, and an image service's `/v1712345678/`. */
const VERSION_IN_PATH =
	/(?<=[^/]{3})[.-](?=\d*[a-f])(?=[a-f]*\d)[\da-f]{8,64}(?=\.\w+$)|\/(?:v|version)\d{9,13}(?=\/)/gi;
const KEY_IN_PATH = /\/(?:form_key|uenc|token|nonce)\/[\w,~%-]{12,}/gi;
const MASKED_EMAIL = /(?<=\/cdn-cgi\/l\/email-protection)#.*/;

/** An address without what a server makes anew for each visit or each build. */
export function steadyAddress(address: string, isImage: boolean): string {
	const url = /[?;(]/.test(address) ? URL.parse(address) : null;
	const whole = url ? normalizeUrl(url).replace(/#.*/, '') + url.hash : address;
	const [, path, query, fragment] = /^([^?#]*)\??([^#]*)(.*)$/s.exec(
		whole.replace(MASKED_EMAIL, ''),
	)!;
	const isPicture = isImage || PICTURE.test(path);
	const isAzure = /(?:^|&)sig=/.test(query);
	const kept = query.split('&').filter((parameter) => {
		const [, name, value] = /^([^=]*)=?(.*)$/s.exec(parameter)!;
		if (isPicture && PICTURE_VERSIONS.test(name)) return false;
		return name !== '' && !rotates(name, value) && !(isAzure && AZURE_FIELDS.test(name));
	});
	const steadyPath = (isPicture ? path.replace(VERSION_IN_PATH, '') : path).replace(
		KEY_IN_PATH,
		'',
	);
	return steadyPath + (kept.length > 0 ? `?${kept.join('&')}` : '') + fragment;
}

function rotates(name: string, value: string): boolean {
	if (SIGNING.test(name)) return true;
	if (KEYS.test(name)) return !HAS_WORD.test(value) || RANDOM.test(value);
	if (CLOCKS.test(name) && UNIX_TIME.test(value)) return true;
	return !IDENTIFIERS.test(name) && RANDOM.test(value);
}
