// For `node --require`: names under .test lead to this machine, and no other name leaves it.
const dns = require('node:dns');
const { isIP } = require('node:net');
const { promisify } = require('node:util');

dns.lookup = (host, options, done = options) => {
	const address = isIP(host) ? host : /\.test$|^localhost$/.test(host) && '127.0.0.1';
	const family = isIP(address || '');
	if (!address) process.nextTick(done, Object.assign(new Error(host), { code: 'ENOTFOUND' }));
	else if (options.all) process.nextTick(done, null, [{ address, family }]);
	else process.nextTick(done, null, address, family);
};
dns.promises.lookup = async (host, options) => {
	const found = await promisify(dns.lookup)(host, { all: true });
	return options?.all ? found : found[0];
};
