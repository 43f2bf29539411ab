/**
 * Tests import src/, but workers and n8n's engine load dist/, so it must not be older.
 * SKIP_BUILD=1 is for those who keep it fresh with a compiler in watch mode.
 */
module.exports = () => {
	if (process.env.SKIP_BUILD !== '1') require('../../scripts/set-up.mjs').build();
};
