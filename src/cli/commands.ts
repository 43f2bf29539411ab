import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { checkBrowser } from '../browser/pool/check-browser';
import { formatOfName } from '../page/formats';
import { FileNames } from '../scrape/file-names';
import { acceptedMarkdown, chunkItems, type PageItem } from '../scrape/item';
import { SettingError } from '../errors';
import { asList, readJsonSetting } from '../extract/json';
import { crawlSite, extractJson, readPages, searchSite, type PageSource } from '../library';
import { resolveOptions } from '../options/definition';
import { decodeText } from '../page/encoding/decode';
import { formatOption, PASSWORD_VARIABLE, USAGE, type CommandName } from './usage';

type Given = Record<string, unknown>;

/** Resolves to whether it succeeded. */
type Command = (inputs: string[], given: Given) => Promise<boolean>;

/** A path, or a bare name with a document's ending, which would otherwise be taken for a domain. */
const looksLikeFile = (input: string): boolean =>
	/^[./~]/.test(input) ||
	(!input.includes('/') && !/^(?:unknown|other)$/.test(formatOfName(input)));

const print = (text: string): unknown => process.stdout.write(`${text}\n`);
const tell = (text: string): unknown => process.stderr.write(`${text}\n`);

async function markdown(inputs: string[], given: Given): Promise<boolean> {
	requireInputs('markdown', inputs.length > 0);
	const { format } = resolveOptions(formatOption, given);
	const sources = await Promise.all(inputs.map((input) => sourceOf(input, given)));
	const pages = await readPages(sources, { ...given, chunks: format === 'chunks' });
	pages.forEach((page, index) => {
		report(page, page.url ?? inputs[index]);
		if (format === 'json') print(JSON.stringify(page));
		else if (format === 'chunks')
			chunkItems(page, page.chunks).forEach((chunk) => print(JSON.stringify(chunk)));
		else if (page.success)
			print(
				`${index > 0 ? '\n' : ''}${format === 'raw' ? (page.raw_markdown ?? '') : acceptedMarkdown(page)}`,
			);
	});
	return pages.every((page) => page.success);
}

async function site(inputs: string[], given: Given): Promise<boolean> {
	requireInputs('site', inputs.length === 2);
	const [url, folder] = inputs;
	const names = new FileNames();
	const showProgress = (text: string): unknown =>
		process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
	let [saved, failed] = [0, 0];
	await mkdir(folder, { recursive: true });
	for await (const event of crawlSite(url, given)) {
		showProgress('');
		if (event.kind === 'end') {
			tell(`${saved} saved in ${folder}, ${failed} failed`);
			print(JSON.stringify(event.summary, null, 2));
			continue;
		}
		const { page } = event;
		report(page, page.url ?? url);
		if (page.success) {
			await writeFile(
				join(folder, names.next(page.final_url, page.title)),
				`${acceptedMarkdown(page)}\n`,
			);
			saved++;
		} else failed++;
		showProgress(
			`${saved} saved, ${failed} failed  ${page.url}`.slice(0, (process.stderr.columns || 80) - 1),
		);
	}
	return saved > 0 || failed === 0;
}

async function search(inputs: string[], given: Given): Promise<boolean> {
	requireInputs('search', inputs.length >= 2);
	const [url, ...words] = inputs;
	const { passages, summary } = await searchSite(url, words.join(' '), given);
	report(summary, summary.url);
	for (const passage of passages) {
		print(
			given.json ? JSON.stringify(passage) : `<${passage.source_url}>\n\n${passage.text}\n\n---\n`,
		);
	}
	tell(`${passages.length} passages from ${summary.pages} pages, ${summary.failed} failed`);
	return summary.success;
}

async function extract(inputs: string[], given: Given): Promise<boolean> {
	requireInputs('extract', inputs.length === 1);
	const jsonOf = async (typed: unknown): Promise<unknown> =>
		typeof typed === 'string' && !/^\s*[{[]/.test(typed)
			? decodeText(await readFile(typed))
			: typed;
	const schema = await jsonOf(given.schema);
	const recordPageFields = asList(
		readJsonSetting(await jsonOf(given.recordPageFields), 'Fields of Each Page'),
	);
	const pages = await extractJson(await sourceOf(inputs[0], given), {
		...given,
		schema,
		recordPageFields,
	});
	for (const page of pages) report(page, page.url ?? inputs[0]);
	print(
		JSON.stringify(
			pages.flatMap((page) => page.data ?? []),
			null,
			2,
		),
	);
	return pages.every((page) => page.success);
}

async function doctor(): Promise<boolean> {
	const { ok, message } = await checkBrowser();
	print(message);
	return ok;
}

export const COMMANDS: Record<CommandName, Command> = {
	markdown: withLogin(markdown),
	site: withLogin(site),
	search: withLogin(search),
	extract: withLogin(extract),
	doctor,
};

/** Other users of the machine can read a command line, so the password is never on it. */
function withLogin(command: Command): Command {
	return async (inputs, given) => {
		const { loginUrl: url, loginUsername: username } = given;
		if (url === undefined && username === undefined) return await command(inputs, given);
		const password = process.env[PASSWORD_VARIABLE];
		if (!password)
			throw new SettingError(PASSWORD_VARIABLE, 'set this environment variable to the password');
		return await command(inputs, { ...given, login: { ...given, url, username, password } });
	};
}

async function sourceOf(input: string, given: Given): Promise<PageSource> {
	const url = given.url as string | undefined;
	if (input === '-') return { body: await buffer(process.stdin), url };
	if (existsSync(input)) return { body: await readFile(input), fileName: input, url };
	if (!looksLikeFile(input)) return input;
	throw new SettingError(
		input,
		'there is no such file. If it is an address, start it with https://',
	);
}

function requireInputs(name: CommandName, fits: boolean): void {
	if (!fits) throw new SettingError('Usage', `crawl4ai ${name} ${USAGE[name].arguments}`);
}

function report(
	{
		error_code,
		error_message,
		warnings,
	}: Pick<PageItem, 'error_code' | 'error_message' | 'warnings'>,
	name: string,
): void {
	if (error_code) tell(`${name}: ${error_code}: ${error_message}`);
	for (const warning of warnings) tell(`${name}: warning: ${warning}`);
}
