import { expectMarkdown } from '../../support/markdown';

test.each([
	[
		'a twin for phones',
		'<div class="hidden md:block"><p>€9</p></div><div class="md:hidden"><p>€9</p></div>',
		'€9',
	],
	[
		'a twin that comes first',
		'<p class="d-lg-none">€9</p><p class="d-none d-lg-block">€9</p>',
		'€9',
	],
	['two that both look like copies', '<p class="mobile">€9</p><p aria-hidden="true">€9</p>', '€9'],
	[
		'a shorter label for phones',
		'<p><span class="hidden sm:inline">Monday</span><span class="sm:hidden">Mon</span></p>',
		'Monday',
	],
	[
		"a carousel's clones",
		'<p class="slick-slide slick-cloned">B</p><p>A</p><p>B</p><p class="swiper-slide-duplicate">A</p>',
		'A\n\nB',
	],
	[
		"a ticker's second run",
		'<div><p>A</p><p>B</p></div><div aria-hidden="true"><p>A</p><p>B</p></div>',
		'A\n\nB',
	],
])('%s comes out once', expectMarkdown);

test.each([
	[
		'a part for phones that says more',
		'<p>€9</p><div class="md:hidden"><p>€9</p><p>a month</p></div>',
		'€9\n\n€9\n\na month',
	],
	['text that the page repeats', '<p>Yes</p><p>Yes</p>', 'Yes\n\nYes'],
])('%s stays', expectMarkdown);
