import { readFileSync } from 'node:fs';

// An import would make the compiler copy package.json into dist, and so move the package's root.
export const { version } = JSON.parse(readFileSync(require.resolve('#package'), 'utf8')) as {
	version: string;
};
