/** One spelling of percent-escapes (RFC 3986, 6.2.2): upper case, and none for letters, digits or `-._~`. */
export function normalizeEscapes(text: string): string {
	return text.replace(/%[\da-f]{2}/gi, (escape) => {
		const character = String.fromCharCode(parseInt(escape.slice(1), 16));
		return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
	});
}
