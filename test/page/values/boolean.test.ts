import { readBoolean } from '../../../src/page/values/boolean';

test.each([
	['Yes', 'wifi', true],
	['No', 'wifi', false],
	['✗', 'wifi', false],
	['', 'isNew', true],
	['In stock', 'inStock', true],
	['Out of stock', 'inStock', false],
	['Sold out', 'sold_out', true],
	['In stock', 'soldOut', false],
])('"%s" in a boolean field called %s is %s', (text, name, expected) => {
	expect(readBoolean(text, name)).toBe(expected);
});
