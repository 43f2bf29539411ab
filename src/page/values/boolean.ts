const NO =
	/^(no|n|false|0|off|none|n\/a|nein|non|não|nee|nej|nie|нет|[-–—✗✘✕✖×❌])\ufe0f?[.!]?$/iu;
const LACKING =
	/out.?of.?stock|sold.?out|unavailable|not.(available|in.stock|included|supported)|no.longer.available|discontinued|ausverkauft|nicht.(verfügbar|lieferbar|auf.lager)|épuisé|rupture.de.stock|indisponible|agotado|esaurito|non.disponibile|no.disponible|esgotado|indisponível|uitverkocht|niedostępny|нет.в.наличии/i;
const IN_SUPPLY =
	/in.?stock|available|auf.lager|verfügbar|lieferbar|en.stock|disponible|disponibile|op.voorraad|skladem|в.наличии/i;

/**
 * What is there counts as true, unless it says no. "Sold out" says no to a field called `inStock`
 * and yes to one called `soldOut`, so the field's name takes part.
 */
export function readBoolean(text: string, fieldName: string): boolean {
	if (NO.test(text.trim())) return false;
	if (LACKING.test(fieldName)) return LACKING.test(text) || !IN_SUPPLY.test(text);
	return !LACKING.test(text);
}

/** schema.org's name for what a short line says of a product's stock, if it says anything. */
export function readAvailability(text: string): 'InStock' | 'OutOfStock' | null {
	// "Notify me when available" and "Available in 3 colours" do not say.
	if (
		/\b(when|if|once|notify|wenn)\b|available (in|for|on|at|from|with|colou?rs|sizes)\b/i.test(text)
	)
		return null;
	if (LACKING.test(text)) return 'OutOfStock';
	return IN_SUPPLY.test(text) && /stock|lager|lieferbar|^\W*\p{L}+\W*$/iu.test(text)
		? 'InStock'
		: null;
}
