import type { Element } from 'domhandler';
import { remembered } from './remembered';

/** A name in lower case, with camel case split by hyphens. */
export const inWords = (name: string): string =>
	name.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();

const namesInWords = remembered(inWords);

/** The names that a site's authors gave an element. */
export const namesOf = ({ attribs }: Element): string =>
	namesInWords(
		`${attribs.class ?? ''} ${attribs.id ?? ''} ${attribs['data-testid'] ?? ''} ${attribs.itemprop ?? ''}`,
	);
