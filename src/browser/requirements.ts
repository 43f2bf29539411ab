import { Script } from 'node:vm';
import { SettingError } from '../errors';
import { browserOptions, type BrowserOptions } from '../options/browser';
import { resolveOptions } from '../options/definition';

const NAMES = Object.keys(browserOptions) as (keyof BrowserOptions)[];

/** The options that are set and that only a browser can honour. */
function requirementsOf(options: BrowserOptions): (keyof BrowserOptions)[] {
	return NAMES.filter((name) => {
		if (name === 'render') return options.render === 'always';
		return name !== 'maxLoads' && options[name] !== browserOptions[name].default;
	});
}

/** The label of an option that only a browser can honour, if one is set. */
export function browserRequirement(options: BrowserOptions): string | null {
	const [first] = requirementsOf(options);
	return first ? browserOptions[first].label : null;
}

/** Tells of the options that a document, such as a PDF, passes by. */
export function unusedOnDocument(options: BrowserOptions): string[] {
	// These two are about web pages by their own words, or are also sent as a header.
	const names = requirementsOf(options).filter(
		(name) => name !== 'render' && name !== 'browserLocale',
	);
	if (names.length === 0) return [];
	const labels = new Intl.ListFormat('en').format(
		names.map((name) => `"${browserOptions[name].label}"`),
	);
	return [
		`This is a file and not a web page, so it was read without a browser, and ${labels} did not apply. To keep the file itself, download it with an HTTP Request node.`,
	];
}

/** For a page that the user did not name, and did not mean their steps, scripts and captures for. */
export function plainBrowserOptions({ render, browserLocale }: BrowserOptions): BrowserOptions {
	return resolveOptions(browserOptions, { render, browserLocale });
}

/** Throws a SettingError for any mistake that shows without a browser. */
export function checkBrowserOptions(options: BrowserOptions): void {
	const requirement = browserRequirement(options);
	if (!requirement) return;
	if (options.render === 'never') {
		throw new SettingError(
			requirement,
			`needs a browser, but "${browserOptions.render.label}" is Never`,
		);
	}
	const { checkLocator, readSteps } =
		require('./actions/steps.js') as typeof import('./actions/steps.js');
	for (const name of ['waitForSelector', 'loadMoreSelector'] as const) {
		if (options[name]) checkLocator(options[name], browserOptions[name].label);
	}
	readSteps(options.steps);
	localeOf(options);
	if (options.pageScript) checkSyntax(scriptSource(options), 'pageScript');
	if (options.waitForExpression) checkSyntax(conditionSource(options), 'waitForExpression');
}

export function localeOf({ browserLocale }: BrowserOptions): string {
	try {
		return Intl.getCanonicalLocales(browserLocale.replace(/_/g, '-') || 'en-US')[0];
	} catch {
		const reason = `must be a language tag such as de-DE, not "${browserLocale}"`;
		throw new SettingError(browserOptions.browserLocale.label, reason);
	}
}

/** An expression that runs the user's script and gives its result as JSON text. */
export function scriptSource({ pageScript }: BrowserOptions): string {
	return `(async () => {\n${pageScript}\n})().then((result) => JSON.stringify(result))`;
}

/** An expression that tells whether the user's expression, or function, is true now. */
export function conditionSource({ waitForExpression }: BrowserOptions): string {
	const expression = waitForExpression.replace(/^(?:js:|return\s)|;$/g, '');
	return `(async (value) => Boolean(await (typeof value === 'function' ? value() : value)))((\n${expression}\n))`;
}

/** Compiles the code and drops it. It only ever runs in the page. */
function checkSyntax(source: string, name: keyof BrowserOptions): void {
	try {
		new Script(source);
	} catch (error) {
		const reason = `is not valid JavaScript (${(error as Error).message})`;
		throw new SettingError(browserOptions[name].label, reason);
	}
}
