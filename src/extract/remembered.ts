const MOST_ANSWERS = 2000;

/** Works out each answer once, as a list has the same few names on every card. An LRU cache costs more than it saves here. */
export function remembered<Answer extends NonNullable<unknown>>(
	answerTo: (text: string) => Answer,
): (text: string) => Answer {
	const answers = new Map<string, Answer>();
	return (text) => {
		let answer = answers.get(text);
		if (answer === undefined) {
			if (answers.size === MOST_ANSWERS) answers.clear();
			answers.set(text, (answer = answerTo(text)));
		}
		return answer;
	};
}
