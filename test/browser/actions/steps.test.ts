import { readSteps } from '../../../src/browser/actions/steps';
import { checkOptions } from '../../../src/scrape/job';

test('steps are read as people write them', () => {
	const text = `1. Click text=Sign in\r\n\r\n- fill input[title="goes with"] with tea with milk\nfill #q with ""\npress enter\nwait for .results\nwait 1.5s`;
	expect(readSteps(text)).toEqual([
		{ action: 'click', selector: 'text=Sign in' },
		{ action: 'fill', selector: 'input[title="goes with"]', value: 'tea with milk' },
		{ action: 'fill', selector: '#q', value: '' },
		{ action: 'press', key: 'Enter' },
		{ action: 'wait', selector: '.results' },
		{ action: 'pause', ms: 1500 },
	]);
});

test('in steps given as JSON, a value with a line break stays one value', () => {
	const step = { action: 'fill', selector: '#q', value: 'a\nclick #delete' };
	expect(readSteps(checkOptions({ steps: [step] }).steps)).toEqual([step]);
});
