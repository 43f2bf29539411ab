import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';

/** The parts of the tokenizer that htmlparser2 keeps private. package.json pins its version. */
interface Internals {
	index: number;
	fastForwardTo(code: number): boolean;
	stateInTagName(code: number): void;
	stateInClosingTagName(code: number): void;
	stateInAttributeName(code: number): void;
	stateCDATASequence(code: number): void;
	stateInSpecialComment(code: number): void;
}

export interface TokenHandler extends TokenizerCallbacks {
	readonly allowsCdata: boolean;
}

const LOWER_A = 0x61;
const HYPHEN = 0x2d;

const Base = Tokenizer as unknown as new (
	...parameters: ConstructorParameters<typeof Tokenizer>
) => Internals & Pick<Tokenizer, 'write' | 'end'>;

/** htmlparser2's tokenizer for one whole document. Entities are left for the handler to decode. */
export class DocumentTokenizer extends Base {
	constructor(
		private readonly source: string,
		private readonly handler: TokenHandler,
	) {
		// XHTML's <script/> and <iframe/> would otherwise swallow the rest of the page.
		super({ decodeEntities: false, recognizeSelfClosing: true }, handler);
	}

	run(): void {
		this.write(this.source);
		this.end();
	}

	/** Scripts, values and text are most of a page, and a native search crosses them far faster. */
	override fastForwardTo(code: number): boolean {
		const found = this.source.indexOf(String.fromCharCode(code), this.index + 1);
		this.index = found < 0 ? this.source.length - 1 : found;
		return found >= 0;
	}

	override stateInTagName(code: number): void {
		super.stateInTagName(this.skipLetters(code));
	}

	override stateInClosingTagName(code: number): void {
		super.stateInClosingTagName(this.skipLetters(code));
	}

	override stateInAttributeName(code: number): void {
		super.stateInAttributeName(this.skipLetters(code));
	}

	/** Crosses the plain part of a name without a turn of the state machine for each letter, and gives what follows. */
	private skipLetters(code: number): number {
		const { source } = this;
		const last = source.length - 1;
		let { index } = this;
		while ((code >= LOWER_A || code === HYPHEN) && index < last) code = source.charCodeAt(++index);
		this.index = index;
		return code;
	}

	/** Outside SVG and MathML, `<![CDATA[` is a comment that ends at the first `>`. */
	override stateCDATASequence(code: number): void {
		if (this.handler.allowsCdata) super.stateCDATASequence(code);
		else this.stateInSpecialComment(code);
	}
}
