/** The tags that stand beside a page's content, each with the ARIA roles that mean the same. */
export const LANDMARKS = {
	nav: 'navigation menu menubar search',
	header: 'banner',
	footer: 'contentinfo',
	aside: 'complementary',
	dialog: 'dialog alertdialog',
} as const;

const MENU = 'nav navbar navigation menu sidenav';

/** The words of class names and ids, by the kind of boilerplate that they name. */
export const NAME_WORDS = {
	menu: `${MENU} submenu megamenu breadcrumb breadcrumbs pagination pager toolbar topbar masthead skip subnav navi navheader navfooter`,
	/** The menus that list a site's pages, unlike a pager or a toolbar. */
	siteMenu: `${MENU} toc`,
	footer: 'footer copyright colophon fusszeile',
	sidebar: 'sidebar aside rail sphinxsidebar',
	comment: 'comment comments commentlist respond disqus kommentar kommentare comentarios',
	related: 'related recommended recommendations popular trending similar upsell prev previous',
	consent:
		'cookie cookies consent gdpr cmp onetrust cookiebot didomi usercentrics cookiebanner cookieconsent cookiebar cookienotice cky cmplz',
	modal: 'modal popup dialog overlay drawer',
} as const;

export const CONSENT = {
	/** A banner's name. A bakery and a privacy policy name things after cookies too. */
	name: /onetrust|cookiebot|didomi|usercentrics|\bcky|cmplz|(cookies?|consent|gdpr|cmp)[-_ ]{0,2}(banner|bar|box|consent|container|dialog|hin|law|manager|message|modal|noti|overlay|popup|wall|warn|wrap)|(banner|bar|notice)[-_ ]{0,2}(cookie|consent)/i,
	/** Most languages borrow the word, and the rest spell it in their own script. */
	cookie: /cookie|куки|クッキー|쿠키|çerez|eväste|ciastecz/i,
	topic: /consent|gdpr|privac|datenschutz|einwillig|zustimm|соглас|同意|tracking/i,
	/** How a banner opens. A manual's warning speaks of cookies too. */
	uses: /\b(we|site|website|page)\b.{0,40}\b(uses?|using|stores?|sets?)\b|cookies (help|enable)|\bby (using|continuing)|utili[sz]|\busa|verwend|nutz|gebruik|używ|korzyst|använd|bruker|использ|使用|利用|사용|kullan/i,
	accept:
		/^(.{0,12} )?(accept|agree|allow|got it|ok(ay)?\b|acept|akzept|zustimm|einverst|j.accepte|accett|aceit|akkoord|принят|соглас)|同意|承諾|接受/i,
};

const landmarkByRole = new Map(
	Object.entries(LANDMARKS).flatMap(([tag, roles]) => roles.split(' ').map((role) => [role, tag])),
);

/** The tag that an element's role stands for, or else its own. */
export function landmarkOf(tag: string, role = ''): string {
	return landmarkByRole.get(role) ?? tag;
}

/** Matches a name that has a word of one of the lists. */
export function namePattern(...lists: string[]): RegExp {
	return new RegExp(`(?<![a-z])(?:${lists.join(' ').replaceAll(' ', '|')})(?![a-z])`, 'i');
}
