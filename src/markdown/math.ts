/** TeX ignores these spaces, and with them a renderer that knows no math sees no tag or link. */
function disarm(tex: string): string {
	return tex
		.replace(/<(?=[^\s=])/g, '< ')
		.replace(/\](?=[(:])/g, '] ')
		.replaceAll('`', '‘');
}

export function inlineMath(tex: string): string {
	return `$${disarm(tex).replace(/(?<!\\)\\$/, '')}$`;
}

export function mathBlock(tex: string): string {
	const lines = tex
		.split('\n')
		.map((line) => disarm(line.trim()))
		.filter(Boolean);
	// A line such as "- b" or "=" would start a list or underline a heading.
	const body = lines.map((line) => (/^(?:[-+*=>#~$|:_]|\d+[.)])/.test(line) ? `{}${line}` : line));
	return `$$\n${body.join('\n')}\n$$`;
}
