import { expectMarkdown, markdown } from '../../support/markdown';

test('streamed parts are read where their script would put them', () => {
	const slot = (id) => `<!--$?--><template id="B:${id}"></template>Loading<!--/$-->`;
	const parts = `<div hidden id="S:1"><p>c</p>${slot(0)}</div><div hidden id="S:0"><p>b</p>${slot(1)}</div>`;
	expect(markdown(`<p>a</p>${slot(0)}<p>d</p>${parts}`)).toBe('a\n\nb\n\nc\n\nd');
});

test.each([
	['a <noscript> that never ends', '<head><noscript><link rel=x><h1>Hi</h1>', '# Hi'],
	[
		'a <noscript> that the head leaves open',
		'<head><noscript></head><body><p>Hi</p><noscript>x</noscript>',
		'Hi',
	],
	['loose words in MathML', '<math><mi>x</mi> is <mi>y</mi></math>', '$x\\text{is}y$'],
	[
		'surplus arguments in MathML',
		'<math><mfrac><mi>a</mi><mi>b</mi><mi>c</mi></mfrac></math>',
		'$a b c$',
	],
])('no text is lost to %s', expectMarkdown);
