import { Module } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { allowance } from '../page/allowance';
import { LoadingLock } from './loading-lock';

/** A function that a worker runs: a module under dist/src, and the name it exports. */
export interface WorkerFunction {
	module: string;
	name: string;
}

export interface WorkerSettings {
	lock: SharedArrayBuffer;
	allowanceMb: number;
}

export interface WorkerCall extends WorkerFunction {
	task: unknown;
}

export type WorkerReply =
	| { kind: 'done'; result: unknown }
	| { kind: 'failed'; error: unknown }
	| { kind: 'out_of_memory' };

const lock = new LoadingLock((workerData as WorkerSettings).lock);

// Libraries are loaded on first use, at any point of a task, so the lock is taken where all loading passes.
const load = Module.prototype.require;
Module.prototype.require = function (this: Module, id: string): unknown {
	return lock.whileLoading(() => load.call(this, id));
} as typeof load;

async function answer(call: WorkerCall): Promise<WorkerReply> {
	try {
		return { kind: 'done', result: await require(`../${call.module}.js`)[call.name](call.task) };
	} catch (error) {
		return { kind: 'failed', error };
	}
}

parentPort!.on('message', async (call: WorkerCall) => {
	allowance.wasShort = false;
	const reply = await answer(call);
	parentPort!.postMessage(allowance.wasShort ? { kind: 'out_of_memory' } : reply);
});
