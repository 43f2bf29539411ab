import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { PageError, SettingError } from '../../errors';
import { browserOptions, type BrowserOptions } from '../../options/browser';
import { fetchOptions } from '../../options/fetch';
import { sizeLimit, tooLarge } from '../../page/formats';
import type { Clock } from './clock';
import { CONSENT_PATTERNS, hideConsent } from '../in-page/consent';
import { scrollDown } from '../in-page/scroll';
import { snapshot } from '../in-page/snapshot';
import { reasonOf } from '../pool/launch';
import { NOTICE } from '../detect/notices';
import { settle, type Scene, type Settled } from './settle';
import { badSelector, readSteps, type Step } from './steps';
import { isSelector, locatorsFor, type Purpose } from './targets';
import { ScriptError, type Tab } from '../pool/tab';
import { conditionSource, scriptSource } from '../requirements';

const POLL_MS = 100;
/** How long something may cover a button before the click is sent past it. */
const COVERED_MS = 1000;

const RAISE_TIMEOUT = `raise "${fetchOptions.timeoutMs.label}"`;

/** Does in a loaded page what the options ask for. */
export class Actions {
	readonly warnings: string[] = [];
	scriptResult: unknown;
	settled: Settled = { size: 0, complete: true, unfinished: false };
	private readonly tab: Tab;
	private readonly clock: Clock;

	constructor(
		private readonly scene: Scene,
		private readonly options: BrowserOptions,
	) {
		({ tab: this.tab, clock: this.clock } = scene);
	}

	/** Throws a PageError when something that the user counts on never appears. */
	async perform(): Promise<void> {
		const { steps, pageScript, waitForSelector, waitForExpression, loadMoreSelector } =
			this.options;
		await this.settle();
		for (const [index, step] of readSteps(steps).entries()) await this.take(step, index + 1);
		if (pageScript) await this.runScript();
		if (waitForSelector) await this.waitForSelector(waitForSelector);
		if (waitForExpression) await this.waitForExpression();
		if (loadMoreSelector) await this.loadMore(loadMoreSelector);
		if (this.options.scrollToEnd) await this.scroll();
		if (loadMoreSelector || this.options.scrollToEnd) await this.settle();
		if (this.settled.complete) return;
		this.warnings.push(
			`The page was still loading when it was read. If something is missing, set "${browserOptions.waitForSelector.label}" or ${RAISE_TIMEOUT}.`,
		);
	}

	/** The page as it now is. One that moves on at this very moment is followed. */
	async read(): Promise<{ html: string; url: string }> {
		const { tab } = this;
		const limit = sizeLimit('html');
		const copy = async (): Promise<ReturnType<typeof snapshot>> => {
			await tab.call(hideConsent, CONSENT_PATTERNS);
			return await tab.call(snapshot, limit, NOTICE.source);
		};
		const copied = await tab.unlessNavigating(copy());
		// The clock stands still while the next document is fetched.
		if (!copied || !this.clock.isRunning) return await this.settle().then(() => this.read());
		if (copied.html === null) throw tooLarge(limit);
		return { html: copied.html, url: copied.url };
	}

	/** Gives whether the content grew. `forMore` ends soon after it has. */
	private async settle(forMore = false): Promise<boolean> {
		const before = this.settled.size;
		this.settled = await settle(this.scene, forMore ? before : Infinity);
		return this.settled.size > before;
	}

	private async take(step: Step, place: number): Promise<void> {
		const { label } = browserOptions.steps;
		try {
			if (step.action === 'pause') {
				await sleep(Math.min(step.ms, this.clock.spare), undefined, { signal: this.scene.signal });
			} else if (step.action === 'press') {
				await this.tab.page.keyboard.press(step.key);
			} else {
				const target = await this.appeared(
					this.visible(step.selector, step.action),
					step.selector,
					label,
				);
				if (step.action === 'click') await this.click(target);
				if (step.action === 'fill') await this.fill(target, step.value);
			}
		} catch (error) {
			if (error instanceof PageError || error instanceof SettingError) throw error;
			const what = `step ${place} could not be done (${reasonOf(error)})`;
			if (/Unknown key/.test(what)) throw new SettingError(label, what);
			throw new PageError(
				'no_match',
				`${label}: ${what}. Check that it names the right part of the page.`,
			);
		}
		await this.settle();
	}

	private visible(target: string, purpose: Purpose): Locator[] {
		return locatorsFor(this.tab.page, target, purpose).map((it) => it.filter({ visible: true }));
	}

	/** The first of a target's readings that matches anything now. */
	private async find(readings: Locator[], target: string, label: string): Promise<Locator | null> {
		for (const matches of readings)
			if ((await this.count(matches, target, label)) > 0) return matches;
		return null;
	}

	private async count(matches: Locator, selector: string, label: string): Promise<number> {
		try {
			return (await this.tab.unlessNavigating(matches.count())) ?? 0;
		} catch (error) {
			const isWrong = /while parsing|not a valid|Unknown engine|SyntaxError/.test(String(error));
			throw isWrong ? badSelector(selector, label, reasonOf(error)) : error;
		}
	}

	private async appeared(readings: Locator[], target: string, label: string): Promise<Locator> {
		const matches = await this.until(
			() => this.find(readings, target, label),
			() => `${label}: "${target}" did not appear`,
		);
		return matches.first();
	}

	private async until<Found>(
		look: () => Promise<Found | null | false>,
		otherwise: () => string,
	): Promise<Found> {
		for (;;) {
			const found = await look();
			if (found) return found;
			if (this.clock.spare === 0) {
				const advice = `Compare it with the page, or ${RAISE_TIMEOUT}.`;
				throw new PageError('timeout', `${otherwise()} in time. ${advice}`);
			}
			await sleep(POLL_MS, undefined, { signal: this.scene.signal });
		}
	}

	private async click(target: Locator): Promise<void> {
		const timeout = this.clock.spare + 1;
		const isFree = await target.click({ trial: true, timeout: COVERED_MS }).then(
			() => true,
			() => false,
		);
		if (isFree) await target.click({ force: true, noWaitAfter: true, timeout });
		else await target.dispatchEvent('click', {}, { timeout });
	}

	private async fill(target: Locator, value: string): Promise<void> {
		const limit = { timeout: this.clock.spare + 1 };
		const isList = await target.evaluate((field) => field.localName === 'select', null, limit);
		await (isList ? target.selectOption(value, limit) : target.fill(value, limit));
	}

	private async runScript(): Promise<void> {
		try {
			const json = await this.tab.unlessNavigating(this.tab.evaluate(scriptSource(this.options)));
			if (typeof json === 'string') this.scriptResult = JSON.parse(json);
		} catch (error) {
			if (!(error instanceof ScriptError)) throw error;
			this.warnings.push(`${browserOptions.pageScript.label} failed: ${reasonOf(error)}`);
		}
		await this.settle();
	}

	private async waitForSelector(selector: string): Promise<void> {
		const { label } = browserOptions.waitForSelector;
		// Words may wait unseen in the page, whereas a selector may name what is never shown.
		const readings = isSelector(selector)
			? [this.tab.page.locator(selector)]
			: this.visible(selector, 'wait');
		await this.appeared(readings, selector, label);
		await this.settle();
	}

	private async waitForExpression(): Promise<void> {
		let thrown = '';
		const isTrue = async (): Promise<boolean> => {
			try {
				thrown = '';
				const checking = this.tab.evaluate(conditionSource(this.options));
				return (await this.tab.unlessNavigating(checking)) === true;
			} catch (error) {
				// It may read something that is not there yet.
				if (!(error instanceof ScriptError)) throw error;
				thrown = ` (${reasonOf(error)})`;
				return false;
			}
		};
		const { label } = browserOptions.waitForExpression;
		await this.until(isTrue, () => `${label} did not become true${thrown}`);
		await this.settle();
	}

	private async loadMore(selector: string): Promise<void> {
		const { label } = browserOptions.loadMoreSelector;
		const enabled = this.tab.page.locator(':not(:disabled)');
		let readings = this.visible(selector, 'click').map((matches) => matches.and(enabled));
		await this.tab.call(hideConsent, CONSENT_PATTERNS);
		// A button may come back only a while after its rows.
		const isThere = async (): Promise<boolean> => {
			const buttons = await this.find(readings, selector, label);
			// When "Show more" is gone, "Show more offers" must not take its place.
			if (buttons) readings = [buttons];
			return buttons !== null;
		};
		let clicks = 0;
		for (; (await isThere()) || (await this.settle().then(isThere)); clicks++) {
			if (this.mustStop(clicks, label)) return;
			await this.click(readings[0].first());
			if (await this.settle(true)) continue;
			if (await isThere())
				this.warnings.push(
					`${label}: click ${clicks + 1} added nothing to the page, so it was the last.`,
				);
			return;
		}
		if (clicks === 0)
			this.warnings.push(
				`${label}: "${selector}" matches nothing on this page. If the page has such a button, give its text as it is shown.`,
			);
	}

	private async scroll(): Promise<void> {
		const { tab } = this;
		await tab.call(hideConsent, CONSENT_PATTERNS);
		for (let loads = 0; !this.mustStop(loads, browserOptions.scrollToEnd.label); loads++) {
			await tab.unlessNavigating(tab.call(scrollDown, this.clock.spare));
			// A virtual list gets longer without holding more.
			if (!(await this.settle(true)) && (await tab.call(scrollDown, 0))) return;
		}
	}

	private mustStop(loads: number, label: string): boolean {
		const isLate = this.clock.spare === 0;
		if (loads < this.options.maxLoads && !isLate) return false;
		const advice = isLate ? RAISE_TIMEOUT : `raise "${browserOptions.maxLoads.label}"`;
		this.warnings.push(`${label} stopped after ${loads} loads. For more of the page, ${advice}.`);
		return true;
	}
}
