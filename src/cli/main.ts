#!/usr/bin/env node
import { SettingError } from '../errors';
import { version } from '../version';
import { describeFlags, readFlags } from './flags';
import { USAGE, type CommandName } from './usage';

const EXIT = { done: 0, failed: 1, mistake: 2 };

function overview(): string {
	const commands = Object.entries(USAGE).map(
		([name, usage]) => `  ${`${name} ${usage.arguments}`.padEnd(26)}${usage.does}`,
	);
	return `Usage: crawl4ai COMMAND [flags]

${commands.join('\n')}

"crawl4ai COMMAND --help" lists a command's flags. With no command, it is markdown.
Exit codes: 0 done, 1 a page could not be read, 2 a mistake in the command.`;
}

function helpOn(name: CommandName): string {
	const { arguments: inputs, does, flags } = USAGE[name];
	return `Usage: crawl4ai ${name} ${inputs}\n\n${does}.\n\n${describeFlags(flags)}`;
}

async function main(args: string[]): Promise<number> {
	const named = Object.hasOwn(USAGE, args[0]) ? (args[0] as CommandName) : null;
	if (args.length === 0 || args.some((arg) => ['--help', '-h', '--version'].includes(arg))) {
		const help = named ? helpOn(named) : overview();
		process.stdout.write(`${args.includes('--version') ? version : help}\n`);
		return args.length === 0 ? EXIT.mistake : EXIT.done;
	}
	const name = named ?? 'markdown';
	const { given, inputs } = readFlags(USAGE[name].flags, args.slice(named ? 1 : 0));
	const { COMMANDS } = await import('./commands.js');
	const { closeBrowsers } = await import('../browser/pool/shared-browser.js');
	try {
		return (await COMMANDS[name](inputs, given)) ? EXIT.done : EXIT.failed;
	} finally {
		await closeBrowsers();
	}
}

// A reader such as `head` may close the pipe before all is written.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
	process.exit(error.code === 'EPIPE' ? EXIT.done : EXIT.failed),
);

main(process.argv.slice(2)).then(
	(code) => (process.exitCode = code),
	(error: NodeJS.ErrnoException) => {
		process.stderr.write(`crawl4ai: ${error.message}\n`);
		const isMistake =
			error instanceof SettingError || /^ERR_PARSE_ARGS|^ENOENT|^EISDIR/.test(error.code ?? '');
		process.exitCode = isMistake ? EXIT.mistake : EXIT.failed;
	},
);
