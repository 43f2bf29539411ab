// What publishers write around a story. These only add to the model, which needs no words.

/** The start of a byline. */
export const SIGNED =
	/^((([Ww]ritten|[Pp]osted) )?[Bb]y|BY|Von|Por|Par|Aut(h?or|orin):|Автор:?|Текст:) \p{Lu}|^(文|著者|執筆|記者)[：:・]/u;

/** A label or a heading over links to other stories. */
export const READ_ON =
	/^\W*(related|(read|see) (also|more|next)|also (read|see)|more (stories|news|from|on)|most (read|popular)|recommended (stories|articles|for you)|you (may|might) (also )?like|le[ea]( también| más)?:|lee también|te puede interesar|(noticias |artículos )?relacionad|más noticias|lesen sie|mehr zum thema|auch interessant|ähnliche|weitere artikel|(à )?lire aussi|leggi anche|leia também|читайте|по теме|похожие|другие новости|関連|おすすめ記事|あわせて読)/i;

/** A heading over comments. */
export const COMMENTS =
	/^[\d\s]*((reader |user )?comments?|comentarios?|(leser)?kommentare?|commentaires?|commenti|комментари\S+|(件の)?コメント)[\d\s():（）件]*$|^\d+ responses$|^\d+ (thoughts|responses|replies|comments|gedanken|kommentare|antworten) (on|to|zu) /i;

/** A heading over the posts of a thread. */
export const ANSWERS =
	/^[\d\s]*(replies|answers?|respuestas?|antworten|ответ\S*|回答|返信)[\d\s()]*$/i;

/** A request to subscribe or to follow. */
export const APPEAL =
	/\b(sign(ing)? up|subscribe) (\w+ )?(to|for) our (\S+ ){0,3}newsletters?|^(follow|like) (us|\S+( \S+){0,2}) on (twitter|facebook|instagram)|suscríbete a nuestr|síguenos en|abonnieren sie unseren|folgen sie uns auf|подпи\S+ на наш/i;

/** The address of a link that shares the page. */
export const SHARES =
	/\/(sharer?(\.php)?|shareArticle|share-offsite|intent\/\w+|pin\/create)\b[^?]{0,40}\?|^mailto:\?|^whatsapp:/;
