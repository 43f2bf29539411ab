const { src, dest } = require('gulp');

/** Puts what the compiler does not emit into dist: icons, codex files and the trained model. */
exports.assets = () =>
	src(['{nodes,credentials,src}/**/*.{svg,json}'], { base: '.', encoding: false }).pipe(
		dest('dist'),
	);
