import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROOT = dirname(__dirname);
/** Imports of types count too: a circle of them is as hard to read as any other. */
const IMPORT = /(?:from |import\()'(\.[^']*?)(?:\.js)?'/g;

test('no file imports itself through others', () => {
	const imports = new Map(
		['src', 'nodes', 'credentials']
			.flatMap((top) =>
				readdirSync(join(ROOT, top), { recursive: true }).map((path) => join(top, path)),
			)
			.filter((file) => file.endsWith('.ts'))
			.map((file) => {
				const found = [...readFileSync(join(ROOT, file), 'utf8').matchAll(IMPORT)];
				return [file, found.map(([, path]) => `${join(dirname(file), path)}.ts`)];
			}),
	);
	const circles = [];
	const visited = new Set();
	const visit = (file, path) => {
		if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' > '));
		if (visited.has(file)) return;
		visited.add(file);
		for (const next of imports.get(file) ?? []) visit(next, [...path, file]);
	};
	for (const file of imports.keys()) visit(file, []);
	expect(visited.size).toBeGreaterThan(100);
	expect(circles).toEqual([]);
});
