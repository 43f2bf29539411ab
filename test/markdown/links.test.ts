import { expectWritten } from '../support/markdown';

test.each([
	['<a href="/a b(1">x]</a>', '[x\\]](https://example.com/a%20b\\(1)'],
	['<a href="/Fig_(tree)">[1]</a>', '[[1]](https://example.com/Fig_(tree))'],
	['<a href=" JaVa&#9;Script:x">a</a> <a href="data:text/html,x">b</a> <a href="#">c</a>', 'a b c'],
	['<a href="/a"><svg></svg></a><a name="b">b</a>', 'b'],
	[
		'<a href="/a">One</a><a href="/b">two</a>',
		'[One](https://example.com/a) [two](https://example.com/b)',
	],
	[
		'<a href="/a"><p>New</p><h3>Pump</h3><p>Quiet</p></a>',
		'New\n\n### [Pump](https://example.com/a)\n\nQuiet',
	],
	['<h2><a href="#a">Title</a><a href="#a" class="hash-link">\u200b</a></h2>', '## Title'],
	[
		'<h2>Title</h2><a class="anchor-link" href="#a"><svg></svg><span class="sr-only">Section</span></a>',
		'## Title',
	],
	['<h2><a href="#a" aria-hidden="true">#</a> Title</h2>', '## Title'],
	['<h2>Title<span class="mw-editsection">[<a href="?edit">edit</a>]</span></h2>', '## Title'],
])('links: %s', expectWritten);
