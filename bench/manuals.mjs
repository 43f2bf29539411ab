// The manuals and questions of the retrieval and search benchmarks. The questions are model-written.
import { readFileSync } from 'node:fs';
import { installPrograms, PYTHON_DOCS } from '../scripts/programs.mjs';

const APACHE = '/usr/share/doc/apache2-doc/manual';
const POSTGRESQL = '/usr/share/doc/postgresql-doc-15/html';
const DEBIAN = '/usr/share/debian-reference';

/** An answer must lie within this many tokens. */
export const BUDGET = 2000;

/** Of a manual that was tuned on, every second question was kept from tuning. Of the others, all were. */
export const MANUALS = [
	{ name: 'python', folder: PYTHON_DOCS, home: '/', isTunedOn: true },
	{ name: 'apache', folder: APACHE, home: '/en/', isTunedOn: true },
	{ name: 'apache-fr', folder: APACHE, home: '/fr/', isTunedOn: true },
	{ name: 'postgresql', folder: POSTGRESQL, home: '/' },
	{ name: 'debian-de', folder: DEBIAN, home: '/index.de.html' },
];

export function installManuals() {
	installPrograms({
		'python3.11-doc': PYTHON_DOCS,
		'apache2-doc': APACHE,
		'postgresql-doc-15': POSTGRESQL,
		'debian-reference-de': `${DEBIAN}/index.de.html`,
	});
}

/** Letters and digits alone, so that neither markup nor a link's address hides an answer. */
const letters = (text) =>
	text
		.replace(/\]\([^()\s]*(?: "[^"]*")?\)/g, '')
		.toLowerCase()
		.replace(/[^\p{L}\p{N}]+/gu, '');

/** A line is a question, a tab, and the phrases of the manual that answer it, with " | " between. */
export function questionsOf({ name, isTunedOn }) {
	const lines = readFileSync(new URL(`questions/${name}.tsv`, import.meta.url), 'utf8');
	return lines
		.trim()
		.split('\n')
		.map((line, at) => {
			const [question, answers] = line.split('\t');
			const phrases = answers.split(' | ').map(letters);
			return {
				question,
				isHeldOut: !isTunedOn || at % 2 === 1,
				isAnsweredBy: (text) => phrases.some((phrase) => letters(text).includes(phrase)),
			};
		});
}

/** How many tokens of the passages must be read to have the answer; Infinity if none has it. */
export function tokensToAnswer(passages, { isAnsweredBy }) {
	let tokens = 0;
	for (const passage of passages) {
		tokens += passage.tokens;
		if (isAnsweredBy(passage.text)) return tokens;
	}
	return Infinity;
}
