// What a process uses together with its workers, which are processes of their own. Linux only: see proc(5).
import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;
/** What the readings themselves have cost. */
let lookingMs = 0;

/** A process may end at any moment. */
function proc(path) {
	try {
		return readFileSync(`/proc/${path}`, 'utf8');
	} catch {
		return '';
	}
}

const statOf = (pid) => proc(`${pid}/stat`).split(') ').pop().split(' ').map(Number);

const childrenOf = (pid) =>
	readdirSync('/proc').filter((other) => /^\d/.test(other) && statOf(other)[1] === Number(pid));

export const descendantsOf = (pid) =>
	childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);

export const workersOf = (pid) =>
	childrenOf(pid).filter((child) => proc(`${child}/cmdline`).includes('workers/worker.js'));

/** The CPU time so far of this process, its workers and all children that have ended. */
export function cpuMs() {
	const { user, system } = process.cpuUsage();
	const [endedUser, endedSystem] = statOf('self').slice(13, 15);
	const nanoseconds = workersOf(process.pid)
		.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((id) => `${pid}/task/${id}/schedstat`))
		.reduce((sum, path) => sum + Number(proc(path).split(' ')[0]), 0);
	const own = (user + system) / 1000 - lookingMs;
	const looked = process.cpuUsage({ user, system });
	lookingMs += (looked.user + looked.system) / 1000;
	return own + (endedUser + endedSystem) * MS_PER_TICK + nanoseconds / 1e6;
}

/** A field of a process's status, such as VmRSS, in MB. */
export function statusMb(pid, field) {
	return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(proc(`${pid}/status`))?.[1] ?? 0) / 1024;
}
