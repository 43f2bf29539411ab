import { Spool } from '../../../src/sync/store/spool';

test('values come back in order from the file and from memory, and it can be filled again', async () => {
	const spool = new Spool(100);
	for (const round of [1, 2]) {
		const values = Array.from({ length: 50 }, (_, at) => ({ text: `Größe\n🌱 ${round} ${at}` }));
		for (const value of values) await spool.add(value);
		const drained = [];
		for await (const value of spool.drain()) drained.push(value);
		expect(drained).toEqual(values);
	}
});
