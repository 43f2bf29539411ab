import { fieldsOf } from '../support/markdown';

const COUNT = 2000;
const everything = { citations: true, extraFields: 'fit_html, media, tables' };

test.each(
	[
		['', '<div>word '],
		['', '<p><b>word '],
		['', '<blockquote>word '],
		['', '<ul><li>word '],
		['', '<a href="/a"><div>word </a>'],
		['', '<table><tr><th>a<th>b<tr><td>word <td>'],
		['<ol>', '<li>word '],
		['<table>', '<tr><td colspan=1000 rowspan=65534>word<td>x'],
		['<table><tr><th>a<th>b', '<tr><td rowspan=0>word'],
		[`<table><tr>${'<th>a'.repeat(COUNT)}`, '<tr><td>word'],
	].map(([start, unit]) => [unit, start]),
)('thousands of %s lose no text, and the output stays in proportion', (unit, start) => {
	const html = start + unit.repeat(COUNT);
	const fields = fieldsOf(html, everything);
	expect(fields.raw_markdown.match(/word/g).length).toBeGreaterThanOrEqual(COUNT);
	expect(JSON.stringify(fields).length).toBeLessThan(html.length * 40);
});
