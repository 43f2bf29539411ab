import type { Element } from 'domhandler';
import { eachElement, isElement } from '../../tree';

export const LANGUAGE_CLASS =
	/(?:^|\s)(?:language-|lang-|lang:|highlight-source-|highlight-text-|highlight-|mw-highlight-lang-|brush:\s*|sourceCode\s+(?!numberSource)|syntaxhighlighter\s+(?:nogutter\s+)?|src-|hljs\s+(?!language-|lang-))([\w+#.-]+)/;
/** Names that are taken for a language with nothing to announce them, as a class or as a label. */
const LANGUAGES = new Set(
	`bash c c# c++ clojure console cpp csharp css dart diff dockerfile elixir erlang go graphql groovy
	haskell hcl html http ini java javascript js json jsx julia kotlin lua makefile markdown matlab mermaid
	nginx ocaml perl php powershell py python r ruby rust scala scss sh shell sql swift toml ts tsx
	typescript xml yaml yml zsh`.split(/\s+/),
);
const HUMAN_LANGUAGE = /^(?:en|de|es|fr|it|ja|ko|nl|pt|ru|zh)(?:-|$)/;
const NO_LANGUAGE = /^(?:none|default|plain|plaintext|undefined|null|auto|wrap|wrapper|container)$/;

export function isLanguage(name: string): boolean {
	return LANGUAGES.has(name);
}

export function codeLanguageOf(listing: Element): string {
	const candidates = [listing];
	eachElement(listing, (inner) => {
		if (inner.name === 'code' || inner.name === 'pre') candidates.unshift(inner);
		return candidates.length < 5 && inner.name !== 'span';
	});
	let outer = listing.parent;
	for (let left = 3; left > 0 && isElement(outer); left--, outer = outer.parent) {
		if (outer.name === 'div' || outer.name === 'figure' || outer.name === 'code') {
			candidates.push(outer);
		}
	}
	for (const { name, attribs } of candidates) {
		const classes = attribs.class ?? '';
		const language = (
			attribs['data-language'] ??
			attribs['data-lang'] ??
			attribs['data-code-language'] ??
			attribs['data-tagsearch-lang'] ??
			attribs['data-enlighter-language'] ??
			attribs.language ??
			attribs.syntax ??
			LANGUAGE_CLASS.exec(attribs['data-syntaxhighlighter-params'] ?? classes)?.[1] ??
			(name === 'figure' ? /^highlight (\S+)$/.exec(classes)?.[1] : undefined) ??
			(name === 'pre' || name === 'code'
				? (attribs.lang ?? classes.split(/\s+(?:code-)?|^code-/).find(isLanguage))
				: undefined) ??
			''
		).toLowerCase();
		if (
			/^[\w+#.-]{1,24}$/.test(language) &&
			!NO_LANGUAGE.test(language) &&
			!HUMAN_LANGUAGE.test(language)
		)
			return language;
	}
	return '';
}
