// Usage: npm run build && node bench/search.mjs [MANUAL...]
// How often a search from a manual's home page has the answer in its first 2,000 tokens, and at what cost.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { serveFolder } from '../scripts/file-server.mjs';
import { BUDGET, installManuals, MANUALS, questionsOf, tokensToAnswer } from './manuals.mjs';

const { searchSite } = createRequire(import.meta.url)('../dist/src/index.js');

const wanted = process.argv.slice(2);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

installManuals();
const rows = [];
for (const manual of MANUALS.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
	const serve = serveFolder(manual.folder);
	let requests = 0;
	const server = createServer((request, response) => {
		requests++;
		serve(request, response);
	}).listen(0, '127.0.0.1');
	await once(server, 'listening');
	const home = `http://127.0.0.1:${server.address().port}${manual.home}`;
	const answers = [];
	for (const asked of questionsOf(manual).filter(({ isHeldOut }) => isHeldOut)) {
		requests = 0;
		const { passages } = await searchSite(home, asked.question, {
			allowPrivateNetwork: true,
			delayMs: 0,
		});
		answers.push({ requests, tokens: tokensToAnswer(passages, asked) });
	}
	server.close();
	const found = answers.filter(({ tokens }) => tokens <= BUDGET);
	rows.push({
		manual: manual.name,
		answered: `${found.length} of ${answers.length}`,
		'median requests': median(answers.map((answer) => answer.requests)),
		'most requests': Math.max(...answers.map((answer) => answer.requests)),
		'median tokens to the answer': median(found.map(({ tokens }) => tokens)),
	});
}
console.table(rows);
