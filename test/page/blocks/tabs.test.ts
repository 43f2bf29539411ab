import { expectMarkdown, markdown } from '../../support/markdown';

test.each([
	[
		'Docusaurus',
		'<ul role=tablist><li role=tab>npm<li role=tab>yarn</ul><div><div role=tabpanel>a</div><div role=tabpanel hidden>b</div></div>',
	],
	[
		'MkDocs Material',
		'<input type=radio><div class="tabbed-labels"><label>npm</label><label>yarn</label></div><div class="tabbed-content"><div class="tabbed-block">a</div><div class="tabbed-block">b</div></div>',
	],
	[
		'Bootstrap',
		'<nav><ul class="nav nav-tabs"><li><a href="#a">npm</a><li><a href="#b">yarn</a></ul></nav><div class="tab-pane" id=a>a</div><div class="tab-pane" id=b style="display:none">b</div>',
	],
	[
		'VitePress',
		'<div class="vp-code-group"><div class="tabs"><input type=radio><label>npm</label><input type=radio><label>yarn</label></div><div class="blocks"><div>a</div><div>b</div></div></div>',
	],
	[
		'ids alone',
		'<div><button role=tab aria-controls=a>npm</button><button role=tab aria-controls=b>yarn</button></div><div id=a>a</div><div id=b hidden>b</div>',
	],
])('each tab of %s comes right before its panel', (_, html) => {
	expect(markdown(html)).toBe('**npm**\n\na\n\n**yarn**\n\nb');
});

test.each([
	[
		'buttons',
		'<div class="tab"><button>One</button><button>Two</button></div><div class="tabcontent">a</div><div class="tabcontent" hidden>b</div>',
		'**One**\n\na\n\n**Two**\n\nb',
	],
	[
		'links',
		'<div id="tabs"><ul><li><a href="#tabs-1">One</a><li><a href="#tabs-2">Two</a></ul><div id="tabs-1">a</div><div id="tabs-2" hidden>b</div></div>',
		'**One**\n\na\n\n**Two**\n\nb',
	],
	[
		'items',
		'<ul class="tabs__nav"><li>One<li>Two</ul><div class="tabs__content"><div class="tabs__panel">a</div><div class="tabs__panel">b</div></div>',
		'**One**\n\na\n\n**Two**\n\nb',
	],
])('home-made tabs of %s are each followed by their panel', expectMarkdown);
