import { escapeAddress } from './escape';

export function link(content: string, href: string): string {
	return `[${content}](${escapeAddress(href)})`;
}

export function image(description: string, href: string): string {
	return `![${description}](${escapeAddress(href)})`;
}

/** Links as Crawl4AI's numbered citations: `text⟨1⟩`, with one number for each address. */
export class Citations {
	private readonly numbers = new Map<string, number>();
	private readonly lines: string[] = [];

	/** The mark to put after a link's text. `text` is escaped already. */
	cite(href: string, text: string): string {
		if (!this.numbers.has(href)) {
			this.numbers.set(href, this.numbers.size + 1);
			this.lines.push(`⟨${this.numbers.size}⟩ ${escapeAddress(href)}${text && `: ${text}`}`);
		}
		return `⟨${this.numbers.get(href)}⟩`;
	}

	references(): string {
		return this.lines.length === 0 ? '' : `## References\n\n${this.lines.join('  \n')}`;
	}
}
