import type { Document, Element } from 'domhandler';
import { displayOf, textLength } from '../../page/display/display';
import { specimen } from '../../page/specimens';
import { bodyOf, firstElement } from '../../page/tree';
import { hasGap } from './gaps';
import { Scripts } from './scripts';
import { INTRODUCTION, isMount, Survey } from './survey';

/** Whether a page's HTML holds its content, or leaves it to a script. */
export type ShellVerdict = 'complete' | 'doubtful' | 'missing';

const LITTLE = 300;
/** Less than a sentence. */
const NOTHING = 12;
const CONTENT_ID = /^(?:(?:main|page)[-_]?)?(?:main|content|page|view|results|products)$/i;

/** Judges by the page alone, whatever the user's selectors choose from it. */
export function detectShell(tree: Document): ShellVerdict {
	const body = bodyOf(tree);
	const mount = firstElement(body, isMount);
	const verdict = judgeWhole(tree, body, mount);
	return verdict === 'complete' && hasGap(body, mount ?? body) && new Scripts(tree).active
		? 'doubtful'
		: verdict;
}

function judgeWhole(tree: Document, body: Element, main: Element | null): ShellVerdict {
	const survey = surveyOf(body);
	const { text, prose, images, objects, mount, notice, hint, slots } = survey;
	const hasHole = mount || slots.some(({ attribs }) => CONTENT_ID.test(attribs.id ?? ''));
	if (survey.isFull || (text >= INTRODUCTION && !hasHole)) {
		return main && isOnlyFrame(body, main) && new Scripts(tree).active ? 'doubtful' : 'complete';
	}
	if (text < LITTLE && survey.embeds) return 'doubtful';
	const scripts = new Scripts(tree);
	if (!scripts.any) return 'complete';
	const isEmpty = text + images + objects === 0;
	if (isEmpty) {
		const isFramed = survey.passedOver.every(({ name, attribs }) =>
			/header|footer|nav/i.test(`${name} ${attribs.id} ${attribs.class}`),
		);
		const isAwaited = isFramed && (hint || hasAwaitedSlot(survey, scripts));
		if (textLength(body, 1) === 0 || hasHole || isAwaited) return 'missing';
	}
	const isBare = prose < NOTHING && text < LITTLE && images < 3;
	if (isBare && (mount || (notice && scripts.active))) return 'missing';
	if (hasHole) return 'doubtful';
	if (!scripts.active) return 'complete';
	return notice || isEmpty || mayGrow(survey, scripts) ? 'doubtful' : 'complete';
}

function surveyOf(element: Element): Survey {
	const survey = specimen(new Survey());
	survey.read(element, true);
	return survey;
}

/** Whether all its text stands around an empty main part, in menus that are not marked as such. */
function isOnlyFrame(body: Element, mount: Element): boolean {
	if (textLength(mount, LITTLE) >= LITTLE || surveyOf(mount).text > 0) return false;
	// Beside an article, an empty app is a widget.
	const subject = mount.name === 'main' ? /^(?:main|article)$/ : /^(?:main|article|h1)$/;
	const isSubject = (element: Element): boolean =>
		element.name === 'noscript' ? displayOf(element) !== 'none' : subject.test(element.name);
	return !firstElement(body, (element) => element !== mount && isSubject(element));
}

function hasAwaitedSlot({ slots, prose, asksPassword }: Survey, scripts: Scripts): boolean {
	return slots.some((slot) => {
		if (scripts.writesTo(slot)) return true;
		// The empty parts of a login form are for its complaints.
		if (asksPassword) return false;
		if (scripts.seeks(slot) && slot.name !== 'span') return true;
		const { name, attribs } = slot;
		const isNamed = Boolean(attribs.id) || name.includes('-') || name === 'tbody';
		return scripts.own && prose < LITTLE && isNamed && (name !== 'span' || prose < NOTHING);
	});
}

/** Whether a page that has some content of its own shows signs of more to come. */
function mayGrow(survey: Survey, scripts: Scripts): boolean {
	const { text, prose, headings, images, hint, standIn, slots, others } = survey;
	if (hasAwaitedSlot(survey, scripts)) return true;
	const mayFill = scripts.own && !survey.asksPassword;
	const hasNamedSlot = slots.some(({ name, attribs }) => name !== 'span' && attribs.id);
	if (headings === 0 && (hint || (mayFill && hasNamedSlot))) return true;
	if (prose >= LITTLE) return false;
	if (hint || standIn || scripts.writesPage || scripts.leaves) return true;
	if (others.some((element) => scripts.writesTo(element))) return true;
	// Beside a bare heading, any empty container is likely to be the place of the content.
	const isBare = prose < NOTHING && text < LITTLE && images === 0;
	return (isBare || scripts.demanded) && mayFill && slots.length > 0;
}
