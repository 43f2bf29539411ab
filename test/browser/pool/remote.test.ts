import { readRemote } from '../../../src/browser/pool/remote';

test('an endpoint may lack its scheme, and a wrong one is not quoted', () => {
	expect(readRemote(' browser:9222 ').endpoint).toBe('http://browser:9222/');
	expect(() => readRemote('ftp://browser?token=secret')).toThrow(/^(?!.*secret).*endpoint must be/);
});
