import { expectMarkdown, fenced } from '../../support/markdown';

const mask = (text) =>
	Buffer.from([0x21, ...Buffer.from(text).map((byte) => byte ^ 0x21)]).toString('hex');
const PATH = '/cdn-cgi/l/email-protection';

test.each([
	[
		'in a command',
		`<pre>npm i <a href="${PATH}" data-cfemail="${mask('widget@2.3.1')}">[email protected]</a></pre>`,
		fenced('', 'npm i widget@2.3.1'),
	],
	[
		'in a link',
		`<a href="${PATH}#${mask('a@example.com')}">Write to <span data-cfemail="${mask('a@example.com')}">[email protected]</span></a>`,
		'[Write to a@example.com](mailto:a@example.com)',
	],
])('a masked address %s is restored', expectMarkdown);
