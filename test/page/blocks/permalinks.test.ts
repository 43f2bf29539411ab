import { expectMarkdown } from '../../support/markdown';

test.each([
	['words', '<h2>Setup<a href="#a">Link to this section</a></h2>', '## Setup'],
	['an image', '<h2>Setup<a href="#a"><img src="l.svg" alt="permalink"></a></h2>', '## Setup'],
	['a button', '<h2>Setup<button>#</button></h2>', '## Setup'],
	['a full address', '<h2>Setup<a href="/other#a">¶</a></h2>', '## Setup'],
])('a heading loses a permalink of %s', expectMarkdown);
