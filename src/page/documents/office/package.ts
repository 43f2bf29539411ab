import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import { fromBuffer, type Entry, type ZipFile } from 'yauzl';
import { PageError } from '../../../errors';

const MB = 1024 * 1024;
const MAX_UNPACKED = 100 * MB;
const MAX_PARTS = 20_000;
/** Pictures, films and fonts are never read. */
const TEXT_PART =
	/(?:\.(?:xml|rels|x?html?|opf|ncx|css|vml)|^xl\/(?!embed|media|printer|vba).*\.bin|^mimetype)$/i;

/** The parts of an Office or EPUB file, which is a ZIP archive, by their paths. */
export type Parts = Map<string, Buffer>;

/** The sizes that the archive states are added up first. A part that outgrows its own is an error. */
export async function unpack(bytes: Uint8Array, kind: string): Promise<Parts> {
	const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
	const zip = await promisify<Buffer, ZipFile>(fromBuffer)(file);
	const tooLarge = new PageError(
		'too_large',
		`The ${kind} unpacks to more than the limit of ${MAX_UNPACKED / MB} MB of text or ${MAX_PARTS} parts. Split it into smaller files.`,
	);
	if (zip.entryCount > MAX_PARTS) throw tooLarge;
	const entries: Entry[] = [];
	await new Promise((resolve, reject) =>
		zip
			.on('entry', (entry: Entry) => entries.push(entry))
			.on('end', resolve)
			.on('error', reject),
	);
	const wanted = entries.filter(({ fileName }) => TEXT_PART.test(fileName));
	if (wanted.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_UNPACKED) throw tooLarge;
	const open = promisify<Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));
	const parts: Parts = new Map();
	for (const entry of wanted) {
		const part = await buffer(await open(entry));
		if (crc32(part) !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
		parts.set(entry.fileName, part);
	}
	return parts;
}

export function pack(parts: Parts): Uint8Array {
	return zipSync(Object.fromEntries(parts), { level: 0 });
}
