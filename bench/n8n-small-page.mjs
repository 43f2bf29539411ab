// One page of 12 KB through Crawl4AI Markdown, beside n8n's HTTP Request and Markdown nodes.
// Both workflows are published and called by a webhook, and n8n is asked nothing while one runs.
import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL, node } from '../test/support/workflow.ts';
import { published, warmUp } from './n8n-support.mjs';

const STARTS = 4;
const [WARM_UP, WARM] = [20, 200];
const RESTS = 6;
const REST_MS = 65_000;
/** n8n saves an execution after it has answered. */
const SETTLE_MS = 20;

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** A function for each side, which runs it and gives the time of its nodes and of the whole call. */
export async function sides(n8n, origin) {
	const url = `${origin}/about.html`;
	const side = async (field, ...nodes) => {
		const { call, latest } = await published(n8n, nodes);
		return async () => {
			const started = performance.now();
			const item = await call();
			const whole = performance.now() - started;
			if (!item[field].includes('reStructuredText')) throw new Error('A side gave no content');
			await sleep(SETTLE_MS);
			const { runData } = await n8n.finished((await latest()).id);
			await sleep(SETTLE_MS);
			const own = nodes.reduce((sum, { name }) => sum + runData[name][0].executionTime, 0);
			return { own, whole };
		};
	};
	await warmUp(n8n);
	return [
		await side('fit_markdown', node('Read', 'crawl4aiMarkdown', { url, options: LOCAL })),
		await side(
			'data',
			node('Get', 'n8n-nodes-base.httpRequest', { url }, { typeVersion: 4.2 }),
			node('Convert', 'n8n-nodes-base.markdown', { html: '={{ $json.data }}' }),
		),
	];
}

/** Runs both sides `count` times. They take turns at going first, from the side `first` on. */
export async function rounds(both, count, { first = 0, restMs = 0 } = {}) {
	const times = [[], []];
	for (let round = 0; round < count; round++) {
		await sleep(restMs);
		for (const turn of [0, 1]) {
			const side = (first + round + turn) % 2;
			times[side].push(await both[side]());
		}
	}
	return times;
}

/** Means, since n8n records whole milliseconds. */
export function report(when, times) {
	const [ours, theirs] = times.map((runs) => {
		const own = runs.map((run) => run.own);
		const whole = mean(runs.map((run) => run.whole));
		return `${mean(own).toFixed(1)} ms (${Math.min(...own)} to ${Math.max(...own)}; the whole call ${whole.toFixed(1)})`;
	});
	console.log(
		`One small page, ${when}, mean of ${times[0].length}: ours ${ours}, HTTP Request + Markdown ${theirs}`,
	);
}

export async function firstRuns(inN8n, origin) {
	const times = [[], []];
	for (let first = 0; first < STARTS; first++) {
		await inN8n({}, async (n8n) => {
			const round = await rounds(await sides(n8n, origin), 1, { first, restMs: 2000 });
			for (const side of [0, 1]) times[side].push(...round[side]);
		});
	}
	report('the first since n8n started', times);
}

export async function warmRuns(n8n, origin) {
	const both = await sides(n8n, origin);
	await rounds(both, WARM_UP);
	report('warm', await rounds(both, WARM));
}

export async function restedRuns(n8n, origin) {
	const both = await sides(n8n, origin);
	await rounds(both, WARM_UP);
	report("after a minute's rest", await rounds(both, RESTS, { restMs: REST_MS }));
}
