// What a page says while it waits for its scripts. The browser looks for the same words.

const OPENING =
	'loading|fetching|initiali[sz]ing|please wait|one moment|just a moment|redirecting|l[aä]dt?|laden|bitte warten|chargement|veuillez patienter|cargando|caricamento|carregando|bezig met laden|ładowanie|načítání|laddar|laster|indlæser|ladataan|betöltés|yükleniyor|memuat|đang tải|загрузка|завантаження|φόρτωση|טוען|جار\\S? التحميل|正在加载|読み込んでいます';
const CLOSING =
	'(?:is|are) loading|(?:wird|werden) geladen|加载中|載入中|请稍候|読み込み中|로딩 ?중|불러오는 중';

/** Text that can be nothing but a notice. */
export const LOADING = new RegExp(
	`^\\W{0,4}(?:(?:${OPENING})(?:[\\s,][^.…]{0,40}(?:\\.{2,}|…|please wait[.!]?)|[\\s.…!)\\]]*(?:please wait\\W*)?)|.{0,30}(?:${CLOSING})[\\s.…!。]*)$`,
	'i',
);

const ASKS_FOR_SCRIPTS =
	/(?:enable|turn on|activate|requires?|needs?|without|aktivieren|activer|habilit\w+)\b.{0,30}javascript|javascript.{0,30}(?:enabled|disabled|required|aktivier|activ[ée]|habilit)/i;

export const NOTICE = new RegExp(`${LOADING.source}|${ASKS_FOR_SCRIPTS.source}`, 'i');

/** Text that may stand in for content, on a page with little else. Most languages trail off in dots. */
export const STAND_IN = new RegExp(
	`^(?:${OPENING})(?![a-z])|please wait|placeholder|be(?:ing)? redirected|(?:appears?|loads?|loaded|shown|displayed|goes) here|(?:\\.{3}|[…⌛⏳])$`,
	'i',
);
