/** A PDF whose pages are lists of `[text, y, size = 11, x = 72, font = 'F']`. F is Helvetica, B its bold and C Courier. A string is drawn as it is. */
export function makePdf(pages, title = '') {
	const draw = ([text, y, size = 11, x = 72, font = 'F']) =>
		`BT /${font} ${size} Tf ${x} ${y} Td (${text}) Tj ET`;
	const objects = [
		'<< /Type /Catalog /Pages 2 0 R >>',
		`<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${5 + 2 * index} 0 R`).join(' ')}] >>`,
		'<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
		`<< /Title (${title}) >>`,
		...pages.flatMap((lines, index) => {
			const stream = lines.map((line) => (typeof line === 'string' ? line : draw(line))).join('\n');
			return [
				`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R /B << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >> /C << /Type /Font /Subtype /Type1 /BaseFont /Courier >> >> >> /Contents ${6 + 2 * index} 0 R >>`,
				`<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
			];
		}),
	];
	let file = '%PDF-1.4\n';
	const offsets = objects.map((object, index) => {
		const offset = file.length;
		file += `${index + 1} 0 obj\n${object}\nendobj\n`;
		return `${String(offset).padStart(10, '0')} 00000 n \n`;
	});
	const size = objects.length + 1;
	const table = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}`;
	return Buffer.from(
		`${file}${table}trailer\n<< /Size ${size} /Root 1 0 R /Info 4 0 R >>\nstartxref\n${file.length}\n%%EOF`,
		'latin1',
	);
}
