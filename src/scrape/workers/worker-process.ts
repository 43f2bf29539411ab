import { fork, type ChildProcess } from 'node:child_process';
import { LIMITS, MB } from '../memory/limits';
import type { WorkerCall, WorkerReply } from './worker';
import { workerFlags } from './worker-flags';

/** The heap's limit only catches what no estimate foresaw. */
const HEAP_MARGIN = 1.5;
/** A server that can spare this much for one page is not short of memory. */
const ROOMY_MB = 1024;
/** How Windows reports an abort. */
const ABORTED = 134;

const children = new Set<ChildProcess>();
const killAll = (): void => children.forEach((child) => child.kill('SIGKILL'));

/**
 * One worker, which runs one call at a time. It is a process, because a thread shares its host's V8
 * flags, the heap limit among them, and a thread that runs out of memory can abort the host.
 */
export class WorkerProcess {
	isUsable = true;
	private readonly child: ChildProcess;
	private readonly exited: Promise<void>;
	private answer?: (reply: WorkerReply) => void;

	constructor(allowanceMb: number) {
		const heapMb = Math.round(HEAP_MARGIN * allowanceMb);
		const isTight = allowanceMb > LIMITS.page || LIMITS.largePage < ROOMY_MB;
		const child = (this.child = fork(
			require.resolve('#dist/scrape/workers/worker'),
			[`${allowanceMb * MB}`],
			{
				execArgv: [`--max-old-space-size=${heapMb}`, ...workerFlags(isTight)],
				// Neither the host's debugger and tracing, nor the certificates that take long to load.
				env: { ...process.env, NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined },
				stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
				serialization: 'advanced',
			},
		));
		if (children.size === 0) process.on('exit', killAll);
		children.add(child);
		child.on('message', (reply: WorkerReply) => this.answer?.(reply));
		this.exited = new Promise<WorkerReply>((ended) => {
			child.on('error', (error) => ended({ kind: 'failed', error }));
			child.on('exit', (code) => ended(replyToExit(code)));
		}).then((reply) => {
			this.isUsable = false;
			children.delete(child);
			if (children.size === 0) process.off('exit', killAll);
			this.answer?.(reply);
		});
		// During a call it is the caller's deadline that keeps the host alive.
		child.unref();
		child.channel?.unref();
	}

	async call(call: WorkerCall): Promise<WorkerReply> {
		try {
			return await new Promise((answer) => {
				this.answer = answer;
				// A message fails only with its process, whose exit then answers.
				if (this.child.connected) this.child.send(call, () => {});
			});
		} finally {
			this.answer = undefined;
		}
	}

	/** Resolves when its memory is free. */
	async end(): Promise<void> {
		this.isUsable = false;
		this.child.ref();
		this.child.kill('SIGKILL');
		await this.exited;
	}
}

/** A signal leaves no code. V8 and the kernel each send one for lack of memory. */
function replyToExit(code: number | null): WorkerReply {
	if (code === null || code === ABORTED) return { kind: 'out_of_memory' };
	return { kind: 'failed', error: new Error(`a worker ended with code ${code}`) };
}
