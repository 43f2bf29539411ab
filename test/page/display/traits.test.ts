import { byName, byTraits } from '../../../src/page/display/traits';
import { markdown, open } from '../../support/markdown';

test('a question is answered once for elements that are alike', () => {
	const answer = jest.fn(({ name, classes }) => `${name}.${classes}`);
	const describe = byTraits(answer);
	const { page } = open('<p class="a" id="x">1<p class="a" id="y">2<p class="b">3<div class="a">4');
	expect(page.named('p', 'div').map(describe)).toEqual(['p.a', 'p.a', 'p.b', 'div.a']);
	expect(answer).toHaveBeenCalledTimes(3);
});

test('a name is looked for in the classes and in the id', () => {
	const { page } = open('<p class="a" id="menu">1<p class="a">2<p class="menu">3');
	expect(page.named('p').map(byName(/menu/))).toEqual([true, false, true]);
});

test.each([
	['hidden', ''],
	['style="display:none"', ''],
	['id="gone"', '<style>#gone{display:none}</style>'],
])('%s hides its element, and none with the same class', (attribute, sheet) => {
	const html = `<p class="a">Beans</p><p class="a" ${attribute}>Weeds</p><p class="a">Peas</p>`;
	expect(markdown(sheet + html)).toBe('Beans\n\nPeas');
});

test('a role and a style are not shared with an element of the same class', () => {
	const html = `<div class="a" role="heading">Beds</div>
		<div class="a"><span class="b" style="font-weight:bold">Beans</span> <span class="b">grow</span></div>`;
	expect(markdown(html)).toBe('## Beds\n\n**Beans** grow');
});
