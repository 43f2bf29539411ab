import fc from 'fast-check';
import { page, startSite } from '../../support/site';
import { anchors, redirect, tagged, text } from '../support';

const SIZE = 14;
const RUNS = Number(process.env.SYNC_RUNS ?? 25);

const number = fc.nat(SIZE - 1);
// Names are long, so that a state has room for only a few of a page's pending links.
const pathTo = (at) => (at === 0 ? '/' : `/a-page-with-a-name-as-long-as-real-ones-${at}`);

const notice = (title, body) => () => page(title, body);
const ACCIDENTS = {
	'not found': () => 404,
	closed: (reply) => reply,
	noindex: () => `<meta name="robots" content="noindex">${page('Staging')}`,
	maintenance: notice('Maintenance', '<p>We will be back shortly.</p>'),
	login: notice('Sign in', '<form><input name="user"><input type="password" name="pass"></form>'),
	'sent home': (reply, at) => (at === 0 ? reply : redirect('/')),
};

const links = fc.array(number, { minLength: 1, maxLength: 4 });
const article = fc.record({ kind: fc.constant('page'), text: fc.nat(2), links, hasTag: fc.nat(9) });
const anything = fc.oneof(
	{ weight: 6, arbitrary: article },
	fc.record({ kind: fc.constant('gone') }),
	fc.record({ kind: fc.constant('noindex'), links }),
	fc.record({ kind: fc.constant('moved'), to: number }),
);

const night = fc.record({
	edits: fc.array(fc.tuple(fc.integer({ min: 1, max: SIZE - 1 }), anything), { maxLength: 3 }),
	home: fc.oneof(article, fc.constant(null), fc.constant(null)),
	/** Pages that are gone for this night only. */
	missing: fc.array(fc.integer({ min: 1, max: SIZE - 1 }), { maxLength: 2 }),
	failing: fc.array(number, { maxLength: 2 }),
	/** What befalls the whole site for this night. */
	accident: fc.option(fc.constantFrom(...Object.keys(ACCIDENTS)), { freq: 2 }),
	maxPages: fc.constantFrom(1, 3, 100),
	pagesThatFit: fc.constantFrom(2, 100, 100),
	resumes: fc.boolean(),
	/** After how many of the workflow's writes it breaks down. */
	crashAfter: fc.option(fc.nat(20), { freq: 2 }),
});

function replyOf(at, { kind, text, links, hasTag, to }) {
	if (kind === 'gone') return 404;
	// Redirects lead to earlier pages only, since a loop is an outage and no move.
	if (kind === 'moved') return redirect(pathTo(to % at));
	const menu = `<nav>${anchors(...links.map(pathTo))}</nav><main>`;
	const html = page(`Page ${at}`, `<p>Edition ${text} of page ${at}.</p>`).replace('<main>', menu);
	if (kind === 'noindex') return `<meta name="robots" content="noindex">${html}`;
	return hasTag ? tagged(html) : html;
}

/** The pages that links lead to from the home page and from those that the store has. */
function expected(model, stored) {
	const reached = new Set([0, ...[...model.keys()].filter((at) => stored.has(pathTo(at)))]);
	for (const at of reached) {
		const { kind, links = [], to } = model[at];
		for (const next of kind === 'moved' ? [to % at] : links) reached.add(next);
	}
	const pages = [...reached].filter((at) => model[at].kind === 'page');
	return new Map(pages.map((at) => [pathTo(at), [`Edition ${model[at].text} of page ${at}.`]]));
}

export const STORIES_MS = 60_000 + RUNS * 1000;

/**
 * Plays seeded stories of edits, outages, limits and crashes. For each, `begin(url)` gives a keeper:
 * `sync(settings, crashAfter)` is one run, and gives its `{ summary, changes }` unless it crashed;
 * `contents()` maps each stored path to its editions; `guarded()` counts the pages with a state;
 * `expectSettled(sync)` checks that another run has nothing to do.
 */
export async function playStories(begin) {
	const site = await startSite();
	const pages = fc.array(anything, { minLength: SIZE - 1, maxLength: SIZE - 1 });
	const nights = fc.array(night, { minLength: 1, maxLength: 6 });
	const story = fc.asyncProperty(article, pages, nights, async (home, rest, nights) => {
		const model = [home, ...rest];
		const keeper = begin(site.url());
		const sync = async (failing, settings, crashAfter = null, accident = null) => {
			model.forEach((it, at) => {
				const reply = failing.includes(at) ? 500 : replyOf(at, it);
				site.routes[pathTo(at)] = accident ? ACCIDENTS[accident](reply, at) : reply;
			});
			site.routes['/robots.txt'] = accident === 'closed' ? text('User-agent: *\nDisallow: /') : 404;
			const run = await keeper
				.sync({ discovery: 'links', ...settings }, crashAfter)
				.catch((error) => {
					if (error.name !== 'SuspectRunError') throw error;
				});
			for (const { url, change } of run?.changes ?? []) {
				if (change === 'removed' && !accident)
					expect(model.find((_, at) => site.url(pathTo(at)) === url).kind).not.toBe('page');
			}
			return run;
		};
		await sync([], {});
		for (const { edits, home, missing, failing, accident, maxPages, ...limits } of nights) {
			// Up to three pages may go on any night, so a smaller store is not protected.
			if (accident && keeper.guarded() > 4) {
				const before = keeper.contents();
				await sync([], {}, null, accident);
				expect(keeper.contents()).toEqual(before);
			}
			for (const [at, edit] of edits) model[at] = edit;
			model[0] = home ?? model[0];
			const intact = [...model];
			for (const at of missing) model[at] = { kind: 'gone' };
			const allowance = { left: limits.pagesThatFit, weigh: () => 1 };
			const run = await sync(failing, { maxPages, allowance }, limits.crashAfter);
			const resume = run?.summary.resume;
			if (limits.resumes && resume) await sync(failing, { maxPages, resume });
			Object.assign(model, intact);
		}
		await sync([], { acceptLargeChanges: true });
		expect(keeper.contents()).toEqual(expected(model, keeper.contents()));
		await keeper.expectSettled(() => sync([], {}));
	});
	await fc.assert(story, { seed: 6, numRuns: RUNS, endOnFailure: true });
}
