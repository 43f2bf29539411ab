import { Module } from 'node:module';
import { LoadingLock } from './loading-lock';

export interface WorkerCall {
	filename: string;
	name: string;
	task: unknown;
	lock: SharedArrayBuffer;
}

let lock: LoadingLock | undefined;

// Libraries are loaded on first use, at any point of a task, so the lock is taken where all loading passes.
const load = Module.prototype.require;
Module.prototype.require = function (this: Module, id: string): unknown {
	return lock ? lock.whileLoading(() => load.call(this, id)) : load.call(this, id);
} as typeof load;

/** What each thread of the pool runs: one exported function of one module. */
export function runTask(call: WorkerCall): unknown {
	lock = new LoadingLock(call.lock);
	return module.require(call.filename)[call.name](call.task);
}
