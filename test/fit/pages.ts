import { convertHtml } from '../../src';

export const URL = 'https://docs.example.com/guide/limits';

export const repeat = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join('');
const menu = (count) =>
	`<ul>${repeat(count, (n) => `<li><a href="/m/${n}">Menu ${n}</a></li>`)}</ul>`;
const SMALL_PRINT = 'Example Gardens. All rights reserved. Generated at 12:04:55.';
const FOOTER = `<footer><p>${SMALL_PRINT}</p></footer>`;

/** The same content in the surroundings that sites give it. Nothing of these belongs in fit. */
export const SURROUNDINGS = {
	'a bare page': (content) => `<nav>Menu</nav><main>${content}</main>${FOOTER}`,
	'a page with long menus': (content) =>
		`<header class="site-header"><nav>${menu(40)}</nav></header>
		<div class="layout"><div class="sidebar"><h3>Menu</h3>${menu(80)}</div>
		<main><article>${content}</article></main></div>${FOOTER}`,
	'a page of plain divs': (content) =>
		`<div>${menu(50)}</div><div>${content}</div><div class="footer">${SMALL_PRINT}</div>`,
	'a page wrapped in a form': (content) =>
		`<form id="aspnetForm"><div class="nav">${menu(8)}</div><div id="content">${content}</div>${FOOTER}</form>`,
};

/** A theme with as many class names as a real site has, so that the model decides and not the markup. */
export function themed(content) {
	const name = (n) => `t${String.fromCharCode(97 + (n % 26), 97 + Math.floor(n / 26))}`;
	const entries = repeat(
		150,
		(n) => `<li class="menu-item ${name(n)}"><a href="/m/${n}">Menu ${n}</a></li>`,
	);
	return `<header class="site-header"><nav><ul>${entries}</ul></nav></header>
		<main class="site-main"><article class="post">${content}</article></main>${FOOTER}`;
}

export const BOILERPLATE = /Menu|All rights reserved|12:04:55/;

export function convert(html, options = {}) {
	return convertHtml(html, { url: URL, ...options });
}

export function fit(html, options = {}) {
	return convert(html, options).fit_markdown;
}

export const LANGUAGES = {
	English: {
		title: 'Greenhouse controller',
		heading: 'Limits',
		first:
			'The controller reads each sensor once a minute, stores the result locally, and opens the vents whenever the air gets warmer than the limit you have chosen.',
		second:
			'Settings are kept when the power fails, so the schedule carries on after a restart and nobody has to walk out to the beds to check on it.',
		caveat: 'No weekend support.',
		items: ['Basil', 'Mint', 'Sage'],
		consent:
			'We use cookies to count visits and to remember your choices, and we share what we learn with our partners for advertising.',
		accept: 'Accept all',
	},
	Spanish: {
		title: 'Controlador del invernadero',
		heading: 'Límites',
		first:
			'El controlador lee cada sensor una vez por minuto, guarda el resultado y abre las ventanas cuando el aire supera la temperatura que usted haya elegido.',
		second:
			'Los ajustes se conservan si se va la luz, de modo que el programa continúa tras un reinicio y nadie tiene que salir a comprobarlo.',
		caveat: 'Sin soporte los domingos.',
		items: ['Albahaca', 'Menta', 'Salvia'],
		consent:
			'Utilizamos cookies para contar las visitas y recordar sus preferencias, y compartimos esos datos con nuestros socios.',
		accept: 'Aceptar todo',
	},
	Russian: {
		title: 'Контроллер теплицы',
		heading: 'Ограничения',
		first:
			'Контроллер опрашивает каждый датчик раз в минуту, сохраняет результат и открывает форточки, когда воздух становится теплее заданного предела.',
		second:
			'Настройки сохраняются при отключении питания, поэтому после перезапуска расписание продолжает работать и проверять его не нужно.',
		caveat: 'В выходные не работаем.',
		items: ['Базилик', 'Мята', 'Шалфей'],
		consent:
			'Мы используем файлы куки, чтобы считать посещения и запоминать ваш выбор, и передаём эти данные нашим партнёрам.',
		accept: 'Принять',
	},
	German: {
		title: 'Gewächshaussteuerung',
		heading: 'Grenzen',
		first:
			'Die Steuerung liest jeden Fühler einmal pro Minute, speichert den Wert und öffnet die Fenster, sobald die Luft wärmer wird als die gewählte Grenze.',
		second:
			'Die Einstellungen bleiben bei einem Stromausfall erhalten, sodass der Zeitplan nach einem Neustart weiterläuft und niemand nachsehen muss.',
		caveat: 'Sonntags kein Support.',
		items: ['Basilikum', 'Minze', 'Salbei'],
		consent:
			'Wir verwenden Cookies, um Besuche zu zählen und Ihre Auswahl zu speichern, und geben diese Daten an unsere Partner weiter.',
		accept: 'Alle akzeptieren',
	},
	Japanese: {
		title: '温室の制御装置',
		heading: '制限事項',
		first: '制御装置は一分ごとに温度を測って記録し、設定した上限を超えると天窓を自動で開けます。',
		second:
			'停電しても設定は保存されるため、再起動のあとも同じ予定で動き続け、見回りは要りません。',
		caveat: '週末は休みです。',
		items: ['バジル', 'ミント', 'セージ'],
		consent:
			'当サイトでは訪問数の計測と設定の保存のためにクッキーを使用し、その情報を提携先と共有します。',
		accept: '同意する',
	},
};
