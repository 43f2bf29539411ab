import { cleanHtml } from '../../src/page/clean-html';
import { open } from '../support/markdown';

test('fit_html has the chosen blocks in their ancestors, and nothing that runs', () => {
	const { page: read } = open(`<nav>Menu</nav><main onclick="go()"><ul><li>no<li>
		a &lt;b> <a href="javascript:go()">c</a><script>go()</script><img data-src="/i.png" onerror="go()"></ul></main>`);
	expect(cleanHtml(read, read.blocks.slice(2)).replace(/\s+/g, ' ')).toBe(
		'<main><ul><li> a &lt;b&gt; <a>c</a><img src="https://example.com/i.png"></li></ul></main>',
	);
});
