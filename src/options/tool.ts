import type { OptionTable } from './definition';

/** How a node answers when an AI agent calls it as a tool. */
export const toolOptions = {
	answerTokens: {
		type: 'number',
		label: 'Answer Size (Tokens)',
		default: 4000,
		min: 100,
		max: 1_000_000,
		description:
			'The most content in one answer to the model, e.g. 2000. It can ask for the rest, part by part.',
	},
	part: {
		type: 'number',
		label: 'Part',
		default: 1,
		min: 0,
		max: 100_000,
		description:
			'Which part of a long answer to return. Start with 1; each answer says whether there is more.',
	},
} as const satisfies OptionTable;
