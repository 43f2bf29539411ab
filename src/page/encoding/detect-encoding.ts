// The build bundles the detector, whose package holds it six times over.
export { chardet } from 'jschardet';
