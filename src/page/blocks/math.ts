import type { ChildNode, Element, Text } from 'domhandler';
import { textContent } from 'domutils';
import { collapseSpace } from '../text';
import { byTraits } from '../display/traits';
import { firstElement, isElement, isText } from '../tree';

export interface Formula {
	/** Empty for a rendering whose source stands elsewhere. */
	tex: string;
	/** Whether it stands on a line of its own. */
	display: boolean;
}

const WRAPPER =
	/(?:^|\s)(?:katex(?:-display)?|mwe-math-element|math|arithmatex|MathJax(?:_\w+)?|latex|tex|mathjax-exps|math-(?:inline|block|display)|ztext-math|ql-formula|ql-img-(?:inline-formula|displayed-equation))(?:\s|$)/;
/** Services that draw the TeX in an image's description. */
const RENDERER = /latex\.(?:codecogs|php)|\/math\/render\//;
const DELIMITED = /^(?:\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$|(\\begin\{.*\}))$/s;

const isCustomWrapper = (name: string): boolean =>
	name === 'mjx-container' || name === 'math-renderer';
const isWrapper = byTraits(({ name, classes }) => isCustomWrapper(name) || WRAPPER.test(classes));

/** The formula that an element shows, once, however many renderings of it the element holds. */
export function formulaOf(element: Element): Formula | null {
	const { name, attribs } = element;
	if (name === 'script') {
		if (!attribs.type?.startsWith('math/tex')) return null;
		return { tex: textContent(element), display: attribs.type.includes('display') };
	}
	if (name === 'math') return fromMathMl(element);
	if (name === 'img' && attribs.alt && RENDERER.test(attribs.src ?? ''))
		return fromSource(attribs.alt, false);
	if (name === 'p' && element.children.length > 2) return fromBrokenLines(element);
	return isWrapper(element) ? fromWrapper(element) : null;
}

function fromWrapper(element: Element): Formula | null {
	const { name, attribs } = element;
	const classes = attribs.class;
	const custom = isCustomWrapper(name);
	if (name === 'img') return attribs.alt ? fromSource(attribs.alt, false) : null;
	const display = /display|block/.test(classes ?? '') || attribs.display === 'true';
	if (name === 'code' && classes.includes('math-'))
		return fromSource(textContent(element), display);
	if (!custom && name !== 'span' && name !== 'div') return null;
	const stated =
		attribs['data-math'] ?? attribs['data-tex'] ?? attribs['data-latex'] ?? attribs['data-value'];
	if (stated) return fromSource(stated, display);

	// MathJax 2 leaves the source in a script after its rendering.
	const next = isElement(element.next) ? element.next : element.next?.next;
	if (classes?.includes('MathJax') && isElement(next) && next.name === 'script') {
		if (formulaOf(next)) return { tex: '', display: false };
	}
	if (!custom && !/katex|mwe-|MathJax/.test(classes)) {
		return fromDelimited(element, display || name === 'div');
	}
	const math = firstElement(element, (inner) => inner.name === 'math');
	if (math) return { tex: fromMathMl(math).tex, display: display || fromMathMl(math).display };
	const source = firstElement(
		element,
		(inner) => 'data-latex' in inner.attribs || inner.name === 'img',
	);
	const tex = source?.attribs['data-latex'] ?? source?.attribs.alt;
	return tex ? { tex, display } : fromDelimited(element, display);
}

function fromDelimited(element: Element, display: boolean): Formula | null {
	const parts = element.children.filter((child) => isText(child) && child.data.trim());
	if (parts.length !== 1) return null;
	const inner = element.children.filter(isElement);
	if (inner.some(({ attribs }) => attribs.class !== 'eqno')) return null;
	const text = (parts[0] as Text).data.trim();
	return DELIMITED.test(text) || /\\[a-z]{2}|[_^]\{/i.test(text) ? fromSource(text, display) : null;
}

function fromSource(source: string, display: boolean): Formula {
	const match = DELIMITED.exec(source.trim());
	if (!match) return { tex: withoutStyle(source), display };
	const inline = match[1] ?? match[4];
	return { tex: inline ?? match[2] ?? match[3] ?? match[5], display: inline === undefined };
}

/** Blog editors put a `<br>` after each line of a displayed formula. */
function fromBrokenLines({ children }: Element): Formula | null {
	const first = children[0];
	if (!isText(first) || !/^\s*(?:\$\$|\\\[|\\begin\{)/.test(first.data)) return null;
	if (children.some((child) => isElement(child) && child.name !== 'br')) return null;
	const source = children.map((child) => (isText(child) ? child.data : '\n')).join('');
	const parts = splitAtFormulas(source.trim(), () => false)?.filter(Boolean);
	return parts?.length === 1 ? (parts[0] as Formula) : null;
}

function fromMathMl(math: Element): Formula {
	const source = firstElement(
		math,
		({ name, attribs }) => name === 'annotation' && /tex/i.test(attribs.encoding ?? ''),
	);
	const written = source
		? textContent(source)
		: (math.attribs.alttext ?? math.attribs['data-latex']);
	const tex = written === undefined ? texOf(math) : withoutStyle(written);
	return { tex, display: math.attribs.display === 'block' };
}

/** MediaWiki wraps every formula in a style command. */
function withoutStyle(tex: string): string {
	return tex.trim().replace(/^\{\\(?:display|text)style\s(.*)\}$/s, '$1');
}

const ARITY = new Map(
	Object.entries({
		mfrac: 2,
		mroot: 2,
		msup: 2,
		mover: 2,
		msub: 2,
		munder: 2,
		msubsup: 3,
		munderover: 3,
	}),
);
const FUNCTION = /^(?:(?:arc)?(?:sin|cos|tan)|sinh|cosh|tanh|log|ln|exp|lim|max|min|det)$/;

/** TeX for MathML that comes without its source. */
function texOf(element: Element): string {
	const holdsElements = element.children.some(isElement);
	const parts = holdsElements
		? element.children
				.filter((child) => isElement(child) || (isText(child) && child.data.trim()))
				.map((child) => (isElement(child) ? texOf(child) : `\\text{${escapedText(child)}}`))
		: [];
	const [first = '', second = '', third = ''] = parts;
	// Surplus arguments are an error, but still the page's text.
	const arity = ARITY.get(element.name) ?? Infinity;
	if (parts.length > arity) return parts.join(' ');
	const base = first.length > 1 && !/^\\?\w+ ?$/.test(first) ? `{${first}}` : first;
	switch (element.name) {
		case 'annotation':
		case 'annotation-xml':
		case 'mphantom':
			return '';
		case 'mfrac':
			return `\\frac{${first}}{${second}}`;
		case 'msqrt':
			return `\\sqrt{${parts.join('')}}`;
		case 'mroot':
			return `\\sqrt[${second}]{${first}}`;
		case 'msup':
			return `${base}^{${second}}`;
		case 'mover':
			return `\\overset{${second}}{${first}}`;
		case 'msub':
		case 'munder':
			return `${base}_{${second}}`;
		case 'msubsup':
		case 'munderover':
			return `${base}_{${second}}^{${third}}`;
		case 'mfenced':
			return `${element.attribs.open ?? '('}${parts.join(',')}${element.attribs.close ?? ')'}`;
		case 'mtable':
			return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
		case 'mtr':
			return parts.join(' & ');
		case 'mspace':
			return ' ';
	}
	if (parts.length > 0) return parts.join('');
	const text = escapedText(element);
	if (element.name === 'mtext') return `\\text{${text}}`;
	return FUNCTION.test(text) ? `\\${text} ` : text;
}

function escapedText(node: ChildNode): string {
	return collapseSpace(textContent(node))
		.replace(/[\u2061-\u2064]/g, ' ')
		.replace(/[{}%#&$_]/g, '\\$&');
}

const TEX_IN_TEXT =
	/\\\((.{1,1000}?)\\\)|\\\[(.{1,2000}?)\\\]|\$\$([^$]{1,2000})\$\$|\$(?!\s)([^$]{1,300})(?<!\s)\$(?!\d)|\\begin\{([a-z]{1,12}\*?)\}.{1,2000}?\\end\{\5\}/gs;
const LOOKS_LIKE_TEX = /\\[a-z]{2}|[\w)}][_^]\{|\b[a-z][_^][a-z\d]\b|[a-z]\^\d/i;

/**
 * Splits text at formulas that a script would have typeset. Null when it has none. Delimiters alone
 * count only on a page that loads such a script, and single dollars never do: most are prices.
 */
export function splitAtFormulas(
	text: string,
	typesetsMath: () => boolean,
): Array<string | Formula> | null {
	if (!text.includes('\\') && !text.includes('$')) return null;
	const parts: Array<string | Formula> = [];
	let end = 0;
	for (const match of text.matchAll(TEX_IN_TEXT)) {
		const inline = match[1] ?? match[4];
		const tex = inline ?? match[2] ?? match[3] ?? match[0];
		if (!LOOKS_LIKE_TEX.test(tex) && (match[4] !== undefined || !typesetsMath())) continue;
		parts.push(text.slice(end, match.index), { tex, display: inline === undefined });
		end = match.index + match[0].length;
	}
	return end === 0 ? null : [...parts, text.slice(end)];
}
