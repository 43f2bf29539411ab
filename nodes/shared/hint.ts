import { escapeUTF8 } from 'entities/escape';
import type { IExecuteFunctions } from 'n8n-workflow';

/** The editor shows a hint as HTML, and these quote addresses that a site chose. */
export function showHint(node: IExecuteFunctions, text: string): void {
	node.addExecutionHints({ message: escapeUTF8(text), type: 'warning', location: 'outputPane' });
}
