import { writeFileSync } from 'node:fs';
import { getHeapSpaceStatistics } from 'node:v8';
import { allowance } from '../../page/allowance';

/** A function that a worker runs: a module under dist/src, and the name it exports. */
export interface WorkerFunction {
	module: string;
	name: string;
}

export interface WorkerCall extends WorkerFunction {
	task: unknown;
}

export type WorkerReply =
	| { kind: 'done'; result: unknown }
	| { kind: 'failed'; error: unknown }
	| { kind: 'out_of_memory' };

async function answer(call: WorkerCall): Promise<WorkerReply> {
	allowance.wasShort = false;
	let reply: WorkerReply;
	try {
		reply = {
			kind: 'done',
			result: await require(`../../${call.module}.js`)[call.name](call.task),
		};
	} catch (error) {
		reply = { kind: 'failed', error };
	}
	return allowance.wasShort ? { kind: 'out_of_memory' } : reply;
}

/** Where Linux runs out of memory all the same, it then ends this process and not n8n. See proc(5). */
function volunteerForOomKiller(): void {
	try {
		writeFileSync('/proc/self/oom_score_adj', '1000');
	} catch {
		// Another system, or a container that forbids it.
	}
}

/**
 * A collection costs as much as is alive: a page's whole tree during a task, and next to nothing
 * after it. So the young generation is emptied between tasks, unless most of it is still free.
 */
function collectGarbage(): void {
	// The subject of the last match would keep the page's text alive.
	/^/.test('');
	const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
	if (young && young.space_used_size > young.space_available_size / 4) gc!({ type: 'minor' });
}

volunteerForOomKiller();
allowance.bytes = Number(process.argv[2]);
// The process ends when its parent does, as nothing else keeps it alive.
process.on('message', async (call: WorkerCall) => {
	process.send!(await answer(call));
	setImmediate(collectGarbage);
});
