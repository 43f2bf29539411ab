import { markdownOf, rowsOf } from '../../support/documents';

const partsOf = async (csv) =>
	(await markdownOf('a.csv', csv)).split('\n\n').map((part) => rowsOf(part).join(' ') || part);

test.each([
	['under each other', 'a,b\nx,1\n\nc,d\ny,2', ['a|b x|1', 'c|d y|2']],
	['beside each other', 'a,b,,c,d\nx,1,,y,2\nz,3,,,', ['a|b x|1 z|3', 'c|d y|2']],
	[
		'under facts about the export',
		'Exported,today\na,b,c,d\nw,x,y,1',
		['Exported today', 'a|b|c|d w|x|y|1'],
	],
	['without a header', 'x,1\ny,2', ['| x|1 y|2']],
	['with years for a header', 'Crop,2030,2031\nLeek,1,2', ['Crop|2030|2031 Leek|1|2']],
])('tables %s are told apart', async (_, csv, expected) => {
	expect(await partsOf(csv)).toEqual(expected);
});
