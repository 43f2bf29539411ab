import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../shell.mjs';
import { readExamples } from './examples.mjs';
import { listPages } from './pages.mjs';
import { trainModel } from './stages.mjs';

const CREDIT =
	'Trained on the WCXB development set (Murrough Foley, CC BY 4.0, https://creativecommons.org/licenses/by/4.0/), ' +
	"trafilatura's evaluation set (Adrien Barbaresi and contributors, Apache 2.0), magic-html's benchmark (OpenDataLab, Apache 2.0), " +
	"Fundus's test pages (flairNLP, MIT), Harvest's gold corpus (FHGR, Apache 2.0), Zyte's product extraction benchmark (MIT) " +
	"and recipe-scrapers' test data (MIT). It holds none of their text.";

const [dataDir] = process.argv.slice(2);
if (!dataDir) {
	console.error('Usage: npm run train -- DATA_DIR');
	process.exit(2);
}
const pages = listPages(dataDir);
const json = JSON.stringify({ credit: CREDIT, ...trainModel(readExamples(pages)) });
writeFileSync(join(ROOT, 'src/fit/model/weights.json'), `${json}\n`);
console.log(
	`Trained on ${pages.length} pages. src/fit/model/weights.json has ${Math.round(json.length / 1000)} KB; build to use it.`,
);
