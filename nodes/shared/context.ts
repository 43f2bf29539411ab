import type { IExecuteFunctions } from 'n8n-workflow';

/** What it takes of n8n to open a node's crawler. An execution has it, and a poll can stand in. */
export interface AccessContext
	extends Pick<IExecuteFunctions, 'getNode' | 'getCredentials' | 'getExecutionCancelSignal'> {
	getNodeParameter(name: string, index: number, fallback: unknown): unknown;
	helpers: Pick<IExecuteFunctions['helpers'], 'getSecureEgressFilter'>;
}
