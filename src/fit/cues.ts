import type { Block } from '../page/page';
import { SIGNS } from '../page/values/currency';

/** What a block's wording and links say of it, one bit each. They add to what the model reads from its shape. */
export const Cue = {
	price: 1,
	time: 2,
	readOn: 4,
	comments: 8,
	byline: 16,
	navigation: 32,
	list: 64,
} as const;

const LONGEST_LABEL = 120;
const UNITS = [...SIGNS]
	.flat()
	.join(' ')
	.match(/\p{L}+/gu)!
	.join('|');
const PRICE = new RegExp(
	String.raw`\p{Sc}\s?\d|\d(?:[.,]-)?\s?(?:\p{Sc}|(?:${UNITS}|р\.|ر\.س)(?![a-zа-я]))|\b(?:${UNITS})\.?\s?\d`,
	'u',
);
const TIME = /\d:\d\d|\d[./-]\d\d?[./-]\d|\d[年月]|\b(?:19|20)\d\d\b|\bago\b/;

/** The start of a byline. */
const BYLINE =
	/^((([Ww]ritten|[Pp]osted) )?[Bb]y|BY|Von|Por|Par|Aut(h?or|orin):|Автор:?|Текст:) \p{Lu}|^(文|著者|執筆|記者)[：:・]/u;
/** A label or a heading over links to other stories. */
const READ_ON =
	/^[^\p{L}\d]*(related|read (also|more|next)|see (also:|more)|also (read|see)|more (stories|news|from|on)|most (read|popular)|recommended (stories|articles|for you)|you (may|might) (also )?like|le[ea]( también| más)?:|lee también|te puede interesar|(noticias |artículos )?relacionad|más noticias|lesen sie|mehr zum thema|auch interessant|ähnliche|weitere artikel|(à )?lire aussi|leggi anche|leia também|(czytaj|zobacz) (też|także|również)|διαβάστε|σχετικ|читайте|(материалы |новости |ещё )?по теме|похожие|(другие|главные|последние) новости|関連|おすすめ記事|あわせて読|ランキング|相[关關](新|文|阅|閱|报|報|推)|推荐阅读|延伸閱讀|热门|熱門)/iu;
/** A heading over comments. */
const COMMENTS =
	/^[\d\s]*((reader |user )?comments?|comentarios?|(leser)?kommentare?|commentaires?|commenti|komentarze|σχόλια|комментари\S+|(件の)?コメント|(网友)?[评評][论論])[\d\s():（）件]*$|^\d+ responses$|^\d+ (thoughts|responses|replies|comments|gedanken|kommentare|antworten) (on|to|zu) /i;
/** A heading over a list that is content, though its entries are short or links. */
const LIST =
	/^(see also|siehe auch|voir aussi|véase también|voci correlate|zie ook|см\. также|関連項目|参见|(the )?ingr[eé]di[eë]n\S*( .{0,25})?|zutaten( .{0,25})?|składniki:?|ингредиенты:?|材料.{0,8})( ?\[.{1,25}\])?$/i;
/** Bare steps, steps that name their pages, or links that skip to a part of this one. */
const PAGER =
	/^(?:[^\p{L}]*(?:prev(?:ious)?|next|up|home|top|index|contents)\b){2,}[^\p{L}]*$|^\P{L}*(?:prev(?:ious)?|next):.*\b(?:prev(?:ious)?|next|up):|^(?:jump|skip) to .*(?:jump|skip) to /iu;
/** The address of a link that shares the page, which it names in its query. */
const SHARES =
	/\/(sharer?(\.php)?|shareArticle|share-offsite|intent\/\w+|pin\/create)\b[^?]{0,40}\?(.{0,200}&)?(u|url|text|status|mini)=|^mailto:\?|^whatsapp:/;

/** A pager, a language bar or a share bar: little besides links that say what they are for. */
function isNavigation({ runs, text, linkChars, linkCount, kind }: Block): boolean {
	if (linkCount === 0 || text.length > 400 || '.!?。'.includes(text.at(-1) ?? ' ')) return false;
	let steps = 0;
	let languages = 0;
	let shares = 0;
	for (let at = 0; at < runs.length; at++) {
		const { link } = runs[at];
		if (!link) continue;
		const { rel, accesskey, hreflang, href } = link.attribs;
		if (rel ?? accesskey)
			steps += Number(/^(?:prev|previous|next|up)$/.test(rel) || /^[npu]$/i.test(accesskey));
		languages += Number(hreflang !== undefined && text.length < 30 * linkCount);
		shares += Number(href.includes('?') && SHARES.test(href));
	}
	if (kind === 'table') return steps > 0 && linkCount < 8;
	const isBar = text.length - linkChars < 30 + 3 * languages;
	return (
		isBar &&
		(steps + shares > 0 ||
			languages > Number(linkCount > 2) ||
			(linkCount > 1 && text.length < LONGEST_LABEL && PAGER.test(text)))
	);
}

export function cuesOf(block: Block, hasDigits: boolean): number {
	const { text, kind } = block;
	let cues = isNavigation(block) ? Cue.navigation : 0;
	if (
		hasDigits &&
		kind !== 'code' &&
		(text.length < 2 * LONGEST_LABEL || kind === 'table') &&
		PRICE.test(text)
	)
		cues |= Cue.price;
	if (text.length > LONGEST_LABEL) return cues;
	if (hasDigits && TIME.test(text)) cues |= Cue.time;
	if (block.container && block.linkChars === text.length) return cues;
	if (LIST.test(text)) return cues | Cue.list;
	if (READ_ON.test(text)) return cues | Cue.readOn;
	return cues | (COMMENTS.test(text) ? Cue.comments : BYLINE.test(text) ? Cue.byline : 0);
}
