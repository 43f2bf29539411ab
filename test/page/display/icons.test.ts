import { expectMarkdown } from '../../support/markdown';

const SIGNED = '- ✓ Backups\n- ✗ Phone support';
const list = (yes, no) => `<ul><li>${yes} Backups</li><li>${no} Phone support</li></ul>`;

test.each([
	[
		'labels',
		list('<svg aria-label="Included"></svg>', '<svg><title>Not included</title></svg>'),
		SIGNED,
	],
	['classes', list('<i class="fa fa-check"></i>', '<i class="fa fa-times"></i>'), SIGNED],
	[
		'sprites',
		list('<svg><use href="#icon-check"/></svg>', '<svg><use href="#icon-x"/></svg>'),
		SIGNED,
	],
	[
		'an icon font',
		list('<i class="material-icons">check</i>', '<i class="material-icons">close</i>'),
		SIGNED,
	],
	['pictures', list('<img src="/check.svg">', '<img src="/a.png" alt="No">'), SIGNED],
	[
		'words for screen readers',
		list(
			'<span class="sr-only">Included:</span>',
			'<i class="bi-x"></i><span class="sr-only">Not included:</span>',
		),
		SIGNED,
	],
	[
		"the item's class",
		'<ul><li>Backups<li class="not-included">Phone support</ul>',
		'- Backups\n- ✗ Phone support',
	],
	[
		'boxes after the text',
		'<div><div>Backups</div><div><i class="icon-check"></i></div></div><div><div>Phone</div><div><i class="icon-x"></i></div></div><p>End</p>',
		'Backups ✓\n\nPhone ✗\n\nEnd',
	],
	[
		'nothing, for a cross that closes a box',
		'<div><i class="fa fa-times"></i><p>Sale</p></div><p>End</p>',
		'Sale\n\nEnd',
	],
	[
		'nothing, for a button',
		'<ul><li>Red <button><i class="fa fa-times"></i></button></ul>',
		'- Red',
	],
])('ticks and crosses are read from %s', expectMarkdown);
