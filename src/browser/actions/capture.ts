import { browserOptions, type BrowserOptions } from '../../options/browser';
import type { Tab } from '../pool/tab';

/** Most programs cannot open a taller image. */
const MAX_PIXELS = 16_384;

export interface Captures {
	/** A PNG. */
	screenshot?: Buffer;
	pdf?: Buffer;
}

export async function capture(
	tab: Tab,
	options: BrowserOptions,
): Promise<{ captures: Captures; warnings: string[] }> {
	const captures: Captures = {};
	const warnings: string[] = [];
	if (!options.screenshot && !options.pdf) return { captures, warnings };
	const height = await tab.call(loadImages, 5000);
	if (options.screenshot) {
		const clip = { x: 0, y: 0, width: options.viewportWidth, height: MAX_PIXELS };
		captures.screenshot = await tab.page.screenshot({ fullPage: true, clip, timeout: 0 });
		if (height > MAX_PIXELS) {
			warnings.push(
				`The screenshot shows the top ${MAX_PIXELS} of the page's ${height} pixels. For all of it, turn on "${browserOptions.pdf.label}".`,
			);
		}
	}
	if (options.pdf) captures.pdf = await tab.page.pdf({ format: 'A4', printBackground: true });
	return { captures, warnings };
}

/** Runs in the page: loads the images that wait to be scrolled to, and gives the page's height. */
async function loadImages(withinMs: number): Promise<number> {
	const loads = [...document.images].map((image) => {
		image.loading = 'eager';
		return image.decode();
	});
	const late = new Promise((wake) => setTimeout(wake, withinMs));
	await Promise.race([Promise.allSettled(loads), late]);
	window.scrollTo({ top: 0, behavior: 'instant' });
	return document.documentElement.scrollHeight;
}
