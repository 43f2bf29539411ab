import { join } from 'node:path';
import { startProgram } from './proxies';

const { CACHE, once, run } = globalThis.nodeRequire('../../scripts/shell.mjs');

const PACKAGES = ['@supabase/lite@0.11.0', 'postgres@3'];
const KEYS = { secret_key: 'sb_secret_for_tests', publishable_key: 'sb_publishable_for_tests' };

/** Supabase's own embeddable server, which speaks PostgREST's protocol. Only its command line has telemetry. */
const SERVER = `
	const [port, url, keys] = process.argv.slice(1);
	const { App } = await import('@supabase/lite');
	const { createPostgresConnection } = await import('@supabase/lite/postgres');
	const { serve } = await import('@hono/node-server');
	const auth = { enabled: true, jwt_secret: 'x'.repeat(40), ...JSON.parse(keys) };
	const app = new App({ connection: createPostgresConnection({ url }), auth, api: { max_rows: 5 } });
	serve({ fetch: (request) => app.fetch(request), hostname: '127.0.0.1', port: Number(port) });`;

/** The table of Supabase's guide to LangChain. */
const TABLE = `CREATE EXTENSION IF NOT EXISTS vector;
	CREATE TABLE documents (id bigserial PRIMARY KEY, content text, metadata jsonb, embedding vector(3))`;

/** Supabase's Data API over `postgres`, with the table `documents`. Its answers have five rows at most. */
export async function startSupabase(postgres) {
	const cwd = join(CACHE, 'supabase-lite');
	once(cwd, PACKAGES, () => {
		const flags = ['--prefix', cwd, '--ignore-scripts', '--omit=peer'];
		run('npm', ['install', ...flags, ...PACKAGES], { quiet: true, cwd });
	});
	postgres.execute(TABLE);
	const { user, host, port: dbPort, database } = postgres.login;
	const url = `postgres://${user}@${host}:${dbPort}/${database}`;
	const { port } = await startProgram(
		'node',
		(port) => ['--input-type=module', '-e', SERVER, port, url, JSON.stringify(KEYS)],
		{ cwd },
	);
	return { host: `http://127.0.0.1:${port}`, serviceRole: KEYS.secret_key };
}
