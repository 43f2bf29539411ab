import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEMO_ORIGIN } from '../demo-site.mjs';
import { ROOT } from '../shell.mjs';

const FOLDER = join(ROOT, 'examples');

const pointedAt = (text, from, to) => JSON.parse(text.replaceAll(`${from}/`, `${to}/`));

/**
 * Imports the examples that are not there yet, so that edits survive, and gives their IDs by file.
 * Those that are there follow the demo site from `earlierSite` to `site`.
 */
export async function importExamples(rest, site, earlierSite) {
	const saved = await rest('GET', '/workflows');
	const ids = {};
	for (const file of readdirSync(FOLDER)) {
		const example = pointedAt(readFileSync(join(FOLDER, file), 'utf8'), DEMO_ORIGIN, site);
		const old = saved.find(({ name }) => name === example.name);
		if (old) await update(rest, old.id, earlierSite, site);
		ids[file] = (old ?? (await rest('POST', '/workflows', example))).id;
	}
	return ids;
}

async function update(rest, id, earlierSite, site) {
	const { nodes, connections, pinData, versionId } = await rest('GET', `/workflows/${id}`);
	const text = JSON.stringify(nodes);
	// Without `pinData`, the editor's "Execute step" fails.
	if (pinData && (site === earlierSite || !text.includes(`${earlierSite}/`))) return;
	await rest('PATCH', `/workflows/${id}`, {
		nodes: pointedAt(text, earlierSite, site),
		connections,
		pinData: pinData ?? {},
		versionId,
	});
}
