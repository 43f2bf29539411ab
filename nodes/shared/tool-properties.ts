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
		"={{ $fromAI('query', 'Keywords, to get only the passages about them. Leave it empty to get everything.', 'string', '') }}",
	description: 'Keywords that narrow the answer to the passages about them',
	displayOptions: { show: AS_TOOL },
};
