import { unescape } from 'node:querystring';

/** Characters of running text. No wall says more, so the reading of an ordinary page stops here. */
export const MAX_PROSE = 1200;

export const SPEAKS_OF_LOGIN =
	/\b(?:log(?:g(?:ed|ing))?|sign(?:ed|ing)?)[- ]?[io]n\b|pass(?:word|wort)|credentials|authenticat|members? only|restricted|an(?:zu|ge)?meld|einlogg|connect(?:ez|er|é)|connexion|mot de passe|sesión|contraseña|senha|acced[ei]|inlog|wachtwoord|logg\w* inn?|zaloguj|hasło|kirjau|přihl|giriş|войд|войти|вход|парол|ログイン|登录|登入|密码|로그인/i;

/** In lower case and without accents, as an address would spell them. */
export function wordsOf(text: string): string[] {
	const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
	return plain.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words of a URL's path, query and fragment. */
export function addressWords(url: URL): string[] {
	return wordsOf(unescape(url.href.slice(url.origin.length)));
}

/** Whether two addresses differ in more than host, case and a closing slash. */
export function isElsewhere(asked: URL, reached: URL): boolean {
	return addressWords(asked).join() !== addressWords(reached).join();
}
