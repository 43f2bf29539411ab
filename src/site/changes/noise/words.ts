/** The words of ages and counters, as alternatives of a regular expression, a language a line. */

const anyOf = (list: string): string =>
	`(?:${list
		.trim()
		.split(/\s+/)
		.join('|')
		.replaceAll('_', String.raw`\s`)})`;

/** Scripts without spaces have no word boundary to ask for. */
const SPACED_LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}]`;
export const WORD_START = `(?<!${SPACED_LETTER})`;
export const WORD_END = `(?!${SPACED_LETTER})`;

export const TIME_UNIT = anyOf(`
	seconds? secs? minutes? mins? hours? hrs? days? weeks? wks? months? mos? years? yrs? (?<=\\d\\s?)[smhdwyj]
	sekunden? sek minuten? stunden? std tag(?:en)? wochen? monat(?:en)? jahr(?:en)?
	secondes? heures? jours? semaines? mois ans? années?
	segundos? minutos? horas? d[ií]as? semanas? m[eê]s(?:es)? a[ñn]os?
	second[oi] minut[oi] or[ae] giorn[oi] settiman[ae] mes[ei] ann[oi]
	seconden minuut uur uren dag(?:en)? weken maand(?:en)? jaar jaren
	sekund(?:er)? minutt?(?:er)? timm(?:e|ar) timer? dag(?:ar|er?) døgn veck(?:a|or) u[gk]er? månad(?:er)? måned(?:er)? år
	sekunti[a]? minuuttia? tuntia? päivää? viikkoa? kuukau(?:si|tta) vuo(?:si|tta)
	sekund[ęy] minut[ęy] godzin[ęy]? godz dzień dni tydzień tygodnie? miesiąc[e]? miesięcy rok lata?
	sekund(?:ou|ami) min[uú]t(?:ou|ami) hodin(?:ou|ami) dnem dny dňom dňami týdn(?:em|y) týždň(?:om|ami) měsíc(?:em|i) mesiac(?:om|mi) rok(?:em|om|mi) lety
	secund[ăe] oră zi(?:le)? săptămân[ăi] lun[ăi] ani
	секунд[уыиа]? минут[уыиа]? хвилин[уи]? час(?:а|ов)? годин[уиа]? день дн(?:я|ей|і|ів|и) ден недел[юиь] тиж(?:день|ні|нів) седмиц[аи] месяц(?:а|ев)? місяц(?:ь|і|ів) месеца? года? лет рік рок(?:и|ів) мин ч
	δευτερόλεπτ[οα] λεπτ[όά] ώρ(?:α|ες) η?μέρ(?:α|ες) εβδομάδ(?:α|ες) μήν(?:α|ες) έτ(?:ος|η) χρόν(?:ο|ια)
	saniye dakika saat gün hafta ay yıl
	detik menit jam hari minggu bulan tahun
	giây phút giờ ngày tuần tháng năm
	วินาที นาที ชั่วโมง วัน สัปดาห์ เดือน ปี
	सेकंड मिनट घंट[ेा] दिन सप्ताह हफ़्ते माह महीने वर्ष साल
	ثانية ثوان[ٍِي]? دقيقة دقائق ساعة ساعات يوم(?:ًا)? أيام أسبوع(?:ًا)? أسابيع شهر(?:ًا)? أشهر سنة سنوات
	שנייה שניות דקה דקות שעה שעות יום ימים שבועות שבוע חודשים חודש שנה שנים
	秒[钟鐘]? 分[钟鐘]? 小[时時] 時間 天 日 週間? [周週] [个個かヶカ]月 年
	초 분 시간 일 주 개월 달 년`);

/** A language that says "two hours" in one word, or glues "ago" to the unit. */
export const DUAL_UNIT = anyOf(`
	ثانيتين دقيقتين ساعتين يومين أسبوعين شهرين سنتين
	שעתיים יומיים שבועיים חודשיים שנתיים`);
export const UNIT_WITH_AGO = anyOf(
	'másodperce perce órája napja hete hónapja éve (?:másodperccel|perccel|órával|nappal|héttel|hónappal|évvel)_ezelőtt',
);

export const SMALL_NUMBER = anyOf(`
	an? one a_few a_couple_of few several two three four five six seven eight nine ten
	eine[mr] wenigen einigen une? quelques un[ao]s? un[’'] uma? alguns poch[ie] een en ett? 几 幾 数 몇 несколько שתי`);

export const ROUGHLY = anyOf(`
	about over almost around less_than more_than etwa ca\\. environ plus_d[e’'] moins_d[e’']
	cerca_de m[áa]s_de menos_de circa ongeveer около 約 约 大约 약`);

export const AGO_BEFORE = anyOf('vor il_y_a hace há před pred acum преди πριν(?:_από)? منذ');
export const AGO_AFTER = anyOf(
	'ago fa atrás geleden sedan siden sitten temu назад тому (?:yang_)?lalu ที่แล้ว ที่ผ่านมา',
);
/** These also mean "in advance", as in the terms of a booking. */
export const EARLIER_BEFORE = anyOf('قبل לפני');
export const EARLIER_AFTER = anyOf('önce trước पहले 以?前 전');

export const JUST_NOW = anyOf(`
	just_now moments_ago yesterday gerade_eben (?:vor)?gestern à_l[’']instant avant-hier
	ahora_mismo (?:ante)?ayer ontem ieri gisteren zojuist i_?går wczoraj včera только_что (?:поза)?вчера
	刚刚 剛剛 昨天 前天 たった今 昨日 방금(?:_전)? 어제`);
/** These are ages only right beside a word such as "updated". */
export const TODAY = anyOf(
	"today hier last_(?:week|month|year) heute aujourd[’']hui hoy hoje oggi vandaag i_?dag dzisiaj dnes сегодня 今天 今日 오늘",
);

/** What a page says happened at the time that it stamps. */
export const STAMP_VERB = anyOf(`
	updated? posted published uploaded edit(?:ed)? modified asked answered replied commented submitted reviewed refreshed synced checked active seen joined
	aktualisiert veröffentlicht bearbeitet geändert gepostet
	mise?_à_jour publiée? modifiée? postée?
	ac?tualizad[oa] actualización publicad[oa] editad[oa] postad[oa]
	aggiornat[oa] pubblicat[oa] modificat[oa] bijgewerkt geplaatst gepubliceerd
	[ou]pp?dater[ae][dt] päivitetty zaktualizowano opublikowano dodano aktualizováno actualizat frissítve
	обновлен[оа]? опубликован[оа]? оновлено ενημερώθηκε güncellendi yayınlandı diperbarui cập_nhật อัปเดต अपडेट تحديث עודכן
	更新 发布 發布 发表 發表 投稿 回复 编辑 업데이트 수정 작성 게시`);

export const VIEWS = anyOf(`
	(?:page_?)?views (?<=1\\s)view reads people_(?:are_)?viewing(?:_this)?
	aufrufe? ansichten zugriffe mal_(?:gelesen|angesehen|aufgerufen)
	vues? lectures affichages vistas visualizaciones visualizaç(?:ão|ões) visualizzazion[ei]
	weergaven keer_(?:bekeken|gelezen) visning(?:ar|er) katselukertaa wyświetle(?:ń|nia) odsłon zobrazení zhlédnutí vizualizări megtekintés
	просмотр(?:а|ы|ов)? перегляд(?:и|ів)? προβολές görüntüle(?:n)?me kali_dilihat lượt_xem مشاهد(?:ة|ات) צפיות
	[次人]?(?:浏览|瀏覽|阅读|閱讀|观看|觀看|播放|查看)(?:次数|次數|[量数數])? 回(?:視聴|閲覧|再生) 閲覧数 조회\\s?수?
	likes? (?:up|down)votes? gefällt_mir j[’']aime me_gusta curtidas mi_piace polubie(?:ń|nia) лайк(?:а|ов)? beğeni 点赞数? いいね 좋아요`);

/** "Viewed 12 times", where the count stands in the middle. */
export const VIEWED = anyOf('viewed read seen gelesen vue? lu visto letto просмотрено');
export const TIMES = anyOf('times? mal fois veces vezes volte раза? 次 회');

/** These count an election's votes too. */
export const VOTES = anyOf(`
	votes? stimmen? votos? vot[oi] stemmen röster stemmer głos(?:y|ów)? hlasů голос(?:а|ов|ів)? oy 票 표`);

/** Beside one of these, a number of views is what a plan allows. */
export const QUOTA = anyOf(`
	per up_to monthly daily month day year includ(?:es|ed|ing) limit max(?:imum)? free extra plan buy get
	pro bis_zu monat(?:lich)? par jusqu[’']à mois por hasta até m[eê]s al_mese fino_a maand до месяц 每[月天日] 月間 まで 최대`);
