import { createContext, Script } from 'node:vm';

// Only V8 can interrupt a regex, and vm's timeout is the way to ask it to.
const holder = createContext({ work: null });
const runWork = new Script('work()');

/** The result of `work`, or null if it was stopped after `ms`. */
export function withinDeadline<Result extends object>(
	ms: number,
	work: () => Result,
): Result | null {
	holder.work = work;
	try {
		return runWork.runInContext(holder, { timeout: ms }) as Result;
	} catch (error) {
		if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return null;
		throw error;
	} finally {
		holder.work = null;
	}
}
