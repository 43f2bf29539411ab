import { decodeXML } from 'entities';
import type { ReadDocument } from '../document-html';
import type { Parts } from './package';

/** Private characters, which no slide holds. */
export const SLIDE_MARK = '\uf8f0\uf8f1';

const PPTX_MARK = `<p:sp><p:txBody><a:p><a:r><a:t>${SLIDE_MARK}</a:t></a:r></a:p></p:txBody></p:sp>`;
/** As a title, since titles are moved to the top of their slide. */
const ODP_MARK = `<draw:frame presentation:class="title"><draw:text-box><text:p>${SLIDE_MARK}</text:p></draw:text-box></draw:frame>`;

/** anydoc does not say where a slide starts, so each is given a first paragraph that does. */
export function markSlides(parts: Parts): void {
	for (const [path, bytes] of parts) {
		if (!/^ppt\/slides\/[^/]+\.xml$|^content\.xml$/.test(path)) continue;
		const marked = bytes
			.toString()
			.replace(/<p:spTree>/, `$&${PPTX_MARK}`)
			.replace(/<draw:page(?: [^<>]*[^/<>])?>/g, `$&${ODP_MARK}`);
		parts.set(path, Buffer.from(marked));
	}
}

/** In the order of the tabs. anydoc names a sheet only when there are several. */
export function sheetsOf(parts: Parts): { name: string; isHidden: boolean }[] {
	const xml = (parts.get('xl/workbook.xml') ?? parts.get('content.xml'))?.toString() ?? '';
	const hiddenStyles = [
		...xml.matchAll(
			/style:name=("[^"]*")[^<>]*>\s*<style:table-properties [^<>]*table:display="false"/g,
		),
	];
	return [...xml.matchAll(/<(?:(?:\w+:)?sheet|table:table) [^<>]*>/g)].map(([tag]) => ({
		name: decodeXML(/[ :]name="([^"]*)"/.exec(tag)?.[1] ?? ''),
		isHidden:
			/ state="(?:veryH|h)idden"/.test(tag) ||
			hiddenStyles.some(([, style]) => tag.includes(`style-name=${style}`)),
	}));
}

/** All three families state these in Dublin Core. */
export function propertiesOf(parts: Parts): Omit<ReadDocument, 'body'> {
	const path = [...parts.keys()].find((name) =>
		/^docProps\/core\.xml$|^meta\.xml$|\.opf$/.test(name),
	);
	const xml = path ? parts.get(path)!.toString() : '';
	const [title, author, description, language] = [
		'title',
		'creator',
		'description',
		'language',
	].map((name) => decodeXML(new RegExp(`<dc:${name}(?: [^<>]*)?>([^<]*)</`).exec(xml)?.[1] ?? ''));
	return { title, author, description, language };
}
