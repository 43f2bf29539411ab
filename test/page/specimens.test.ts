import { execFileSync } from 'node:child_process';

test('the objects that are kept for good hold no page that was read', () => {
	const program = `
		const { convertHtml } = require('./dist/src');
		const used = () => (convertHtml('<p>Beans</p>'), gc(), process.memoryUsage().heapUsed);
		const before = used();
		for (let page = 0; page < 8; page++) convertHtml('<p>Water the <b>beans</b></p>'.repeat(30_000));
		console.log((used() - before) / 1e6);`;
	const grownMb = Number(execFileSync(process.execPath, ['--expose-gc', '-e', program]));
	// One such page takes more than 25 MB.
	expect(grownMb).toBeLessThan(10);
});
