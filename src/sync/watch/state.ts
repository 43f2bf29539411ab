import { SettingError } from '../../errors';

const VERSION = 1;
/** n8n keeps a trigger's state in the workflow's row, and writes all of it for any change. */
export const MAX_STATE_BYTES = 5 * 1024 * 1024;

export interface Failures {
	/** For how many polls in a row a URL has not been read. */
	failures?: number;
	isReported?: boolean;
}

/** What is kept of one URL between polls. */
export interface TargetState<Memory = unknown> extends Failures {
	key: string;
	/** What its watcher recorded. Unset until the URL has been read once. */
	memory?: Memory;
}

/** Users keep this for ever. A later format takes a new version and keeps this one's reader. */
export interface WatchState<Memory = unknown> {
	version: typeof VERSION;
	/** Stands for the settings under which the memories can be compared. */
	shape: string;
	/** In the order in which the next poll takes them. */
	targets: TargetState<Memory>[];
}

/** A copy, since a poll that is abandoned must change nothing. Empty for another `shape`. */
export function readTargetStates<Memory>(stored: unknown, shape: string): TargetState<Memory>[] {
	const state: Partial<WatchState<Memory>> | null = JSON.parse(JSON.stringify(stored ?? null));
	if (Number(state?.version) > VERSION) {
		throw new SettingError(
			'Crawl4AI Trigger',
			'a later release of this package saved its state. Update the package, or rename the node to let it start afresh.',
		);
	}
	const isUsable = state?.shape === shape && Array.isArray(state.targets);
	return isUsable ? state.targets!.filter((target) => typeof target?.key === 'string') : [];
}

export function watchState<Memory>(
	shape: string,
	targets: TargetState<Memory>[],
): WatchState<Memory> {
	return { version: VERSION, shape, targets };
}

export const bytesOf = (value: unknown): number => JSON.stringify(value)?.length ?? 0;
