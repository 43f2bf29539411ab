import type { Parts } from './package';

/** Private characters, which no document holds. */
const MARKS = { sup: ['\uf8f2', '\uf8f3'], sub: ['\uf8f4', '\uf8f5'] };
const MARKED = /\uf8f2([^\uf8f2-\uf8f5]*)\uf8f3|\uf8f4([^\uf8f2-\uf8f5]*)\uf8f5/g;
const ANY_MARK = /[\uf8f2-\uf8f5]/g;

/** A run of Word, PowerPoint or Excel: its properties, and the text that follows them. */
const RUN =
	/(vertAlign (?:w:)?val="(?:super|sub)script"|<a:rPr [^<>]*baseline="-?[1-9])((?:(?!<\/(?:\w:)?r>|<\/w:pPr>)[^]){0,1000}?<(?:\w:)?t(?: [^<>]*)?>)([^<]+)/g;
const ODF_STYLE =
	/<style:style [^<>]*style:name="([^"]*)"[^<>]*>\s*<style:text-properties [^<>]*text-position="(su[pb]|-?[1-9])/g;
const ODF_SPAN = /(<text:span text:style-name="([^"]*)">)([^<]+)/g;

const marked = (text: string, position: string): string =>
	MARKS[/sub|"-|^-/.test(position) ? 'sub' : 'sup'].join(text);

/** anydoc does not tell raised and lowered text from other text, and 10⁴ would read 104. So it is marked first. */
export function markRaisedText(parts: Parts): void {
	for (const [path, bytes] of parts) {
		if (
			!path.endsWith('.xml') ||
			!['vertAlign', 'baseline="', 'text-position='].some((sign) => bytes.includes(sign))
		)
			continue;
		const xml = bytes.toString();
		const positions = new Map(
			[...xml.matchAll(ODF_STYLE)].map(([, name, position]) => [name, position]),
		);
		const changed = xml
			.replace(
				RUN,
				(_, position: string, between: string, text: string) =>
					position + between + marked(text, position),
			)
			.replace(ODF_SPAN, (span, tag: string, name: string, text: string) =>
				positions.has(name) ? tag + marked(text, positions.get(name)!) : span,
			);
		parts.set(path, Buffer.from(changed));
	}
}

export function withRaisedText(html: string): string {
	return html
		.replace(MARKED, (all, up?: string, down?: string) =>
			all.includes('<') ? all : up === undefined ? `<sub>${down}</sub>` : `<sup>${up}</sup>`,
		)
		.replace(ANY_MARK, '');
}
