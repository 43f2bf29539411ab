import type { INodeProperties } from 'n8n-workflow';
import { toolOptions } from '../../src/options/tool';
import { AS_TOOL, toProperty } from './options';

/** The property, offered only on the node that stands on the canvas by itself. */
export function unlessTool(property: INodeProperties): INodeProperties {
	const { displayOptions } = property;
	return {
		...property,
		displayOptions: { ...displayOptions, hide: { ...displayOptions?.hide, ...AS_TOOL } },
	};
}

/** The model fills these in, with no set-up. */
export const partProperties: INodeProperties[] = [
	{
		...toProperty('part', toolOptions.part, AS_TOOL),
		default: `={{ $fromAI('part', '${toolOptions.part.description}', 'number', 1) }}`,
	},
	toProperty('answerTokens', toolOptions.answerTokens, AS_TOOL),
];

export const queryProperty: INodeProperties = {
	displayName: 'Query',
	name: 'toolQuery',
	type: 'string',
	default:
		"={{ $fromAI('query', 'A question or keywords, in the language of the site, to get the passages that answer it best. Leave it empty to get everything.', 'string', '') }}",
	description:
		'A question or keywords. The answer is then the best passages, each with its address.',
	displayOptions: { show: AS_TOOL },
};
