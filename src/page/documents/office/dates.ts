import { decodeXML, escapeUTF8 } from 'entities';
import { format, isDateFormat } from 'numfmt';
import type { Parts } from './package';

/** ECMA-376, 18.8.30. The formats 14 and 22 follow each reader's own settings, so those stay ISO 8601. */
const BUILT_IN = {
	15: 'd-mmm-yy',
	16: 'd-mmm',
	17: 'mmm-yy',
	18: 'h:mm AM/PM',
	19: 'h:mm:ss AM/PM',
	20: 'h:mm',
	21: 'h:mm:ss',
	45: 'mm:ss',
	46: '[h]:mm:ss',
};
const DAYS_TO_1904 = 1462;
const NUMBER_CELL =
	/<c ([^<>]*[^/<>])>(?:<f\b[^<>]*(?:\/>|>[^<]*<\/f>))?<v>([\d.eE+-]+)<\/v><\/c>/g;

const attribute = (tag: string, name: string): string | undefined =>
	new RegExp(`(?:^| )${name}="([^"]*)"`).exec(tag)?.[1];

/** anydoc formats an Excel sheet's numbers, but writes all dates alike. So they are turned into their text first. */
export function showDates(parts: Parts): void {
	const patterns = datePatterns(parts.get('xl/styles.xml')?.toString() ?? '');
	if (!patterns.some(Boolean)) return;
	const is1904 = /date1904="(?:1|true)"/.test(parts.get('xl/workbook.xml')?.toString() ?? '');
	for (const [path, bytes] of parts) {
		if (!/^xl\/worksheets\/[^/]+\.xml$/.test(path)) continue;
		const xml = bytes.toString().replace(NUMBER_CELL, (cell, tag: string, value: string) => {
			const pattern = patterns[Number(/\bs="(\d+)"/.exec(tag)?.[1])];
			if (!pattern || /\bt="[^n]/.test(tag)) return cell;
			const shift = is1904 && !/\[[hms]+\]/.test(pattern) ? DAYS_TO_1904 : 0;
			const text = format(pattern, Number(value) + shift, { throws: false, nbsp: false });
			return `<c ${tag.replace(/\b[st]="[^"]*"/g, '')} t="inlineStr"><is><t>${escapeUTF8(text)}</t></is></c>`;
		});
		parts.set(path, Buffer.from(xml));
	}
}

/** For each style of cells, its pattern if that is one for dates or times. */
function datePatterns(styles: string): (string | null)[] {
	const codes = new Map<string | undefined, string>(Object.entries(BUILT_IN));
	const [head, rest = ''] = styles.split('<cellXfs');
	for (const [tag] of head.matchAll(/<numFmt [^<>]*>/g))
		codes.set(attribute(tag, 'numFmtId'), decodeXML(attribute(tag, 'formatCode') ?? ''));
	return [...rest.split('</cellXfs>')[0].matchAll(/<xf\b[^<>]*>/g)].map(([tag]) => {
		const code = codes.get(attribute(tag, 'numFmtId'));
		return code && isDateFormat(code) ? code : null;
	});
}
