// The build bundles this one encoding, which spares users the package's 26 MB of others.
export { countTokens } from 'gpt-tokenizer/encoding/cl100k_base';
