// The manuals and questions of the retrieval and search benchmarks. The questions are model-written.
import { readFileSync } from 'node:fs';
import { installPrograms, PYTHON_DOCS } from '../scripts/programs.mjs';

const APACHE = '/usr/share/doc/apache2-doc/manual';
const POSTGRESQL = '/usr/share/doc/postgresql-doc-15/html';
const DEBIAN = '/usr/share/debian-reference';

/** An answer must lie within this many tokens. */
export const BUDGET = 2000;

/** Every second question of a manual was kept from tuning, or all where it has a second file for that. */
export const MANUALS = [
	{ name: 'python', folder: PYTHON_DOCS, home: '/' },
	{ name: 'apache', folder: APACHE, home: '/en/' },
	{ name: 'apache-fr', folder: APACHE, home: '/fr/' },
	{ name: 'postgresql', folder: POSTGRESQL, home: '/', hasTuningFile: true },
	{ name: 'debian-de', folder: DEBIAN, home: '/index.de.html', hasTuningFile: true },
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
function readQuestions(name, isHeldOut) {
	const lines = readFileSync(new URL(`questions/${name}.tsv`, import.meta.url), 'utf8');
	return lines
		.trim()
		.split('\n')
		.map((line, at) => {
			const [question, answers] = line.split('\t');
			const phrases = answers.split(' | ').map(letters);
			return {
				question,
				isHeldOut: isHeldOut(at),
				isAnsweredBy: (text) => phrases.some((phrase) => letters(text).includes(phrase)),
			};
		});
}

export function questionsOf({ name, hasTuningFile }) {
	if (!hasTuningFile) return readQuestions(name, (at) => at % 2 === 1);
	return [...readQuestions(name, () => true), ...readQuestions(`${name}-tuning`, () => false)];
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
