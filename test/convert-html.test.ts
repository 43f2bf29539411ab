import cases from '../fixtures/markdown-cases.json';
import { convertHtml } from '../src';

test.each(cases)('$name: $about', async ({ html, url, expect: wanted }) => {
	const { raw_markdown, fit_markdown, links } = await convertHtml(html, { url });
	const hrefs = [...links.internal, ...links.external].map(({ href }) => href);
	const fields = { raw: raw_markdown, fit: fit_markdown, links: hrefs };
	for (const [check, values] of Object.entries(wanted)) {
		const [field, relation] = check.split('_');
		for (const value of values) {
			if (relation === 'matches') expect(fields[field]).toMatch(new RegExp(value, 'm'));
			else if (relation === 'excludes') expect(fields[field]).not.toContain(value);
			else expect(fields[field]).toContain(value);
		}
	}
});
