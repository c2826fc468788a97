import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { networkOf } from '../../src/hosts/server/address.ts';
import { parseProxyHeader } from '../../src/hosts/server/proxy.ts';
import { browse, closed, folder, keygen, openSocket, PLAYING, ssh, startServer } from '../ssh/support.ts';
import { need } from '../support/programs.ts';
import { until } from '../support/terminal.ts';

const v2 = (hex: string) => Buffer.from(`0d0a0d0a000d0a515549540a${hex.replaceAll(' ', '')}`, 'hex');
const V6 = '20010db8000000010000000000000009';

test.each([
  [Buffer.from('PROXY TCP4 192.0.2.1 192.0.2.2 56324 443\r\n'), '192.0.2.1'],
  [Buffer.from('PROXY TCP6 ::ffff:192.0.2.1 ::1 1 2\r\n'), '192.0.2.1'],
  [Buffer.from('PROXY UNKNOWN\r\n'), undefined],
  [v2('21 11 000f c0000201 c0000202 0001 0002 040000'), '192.0.2.1'],
  [v2(`21 21 0024 ${V6} ${V6} 0001 0002`), '2001:db8:0:1::9'],
  [v2('20 00 0000'), undefined],
])('header %# is read only once it is whole', (header, address) => {
  for (let n = 1; n < header.length; n++) expect(parseProxyHeader(header.subarray(0, n))).toBe('incomplete');
  expect(parseProxyHeader(Buffer.concat([header, Buffer.from('SSH-2.0')]))).toEqual({ length: header.length, address });
});

test('anything else is no header', () => {
  const texts = ['SSH-2.0', 'PROXY TCP4 nobody ::1 1 2\r\n', 'PROXY TCP4 ::1 ::1 1 2\r\n', 'PROXY '.repeat(20)];
  texts.push('PROXY TCP6 ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255%a ::1 1 2\r\n');
  for (const bytes of [...texts.map((text) => Buffer.from(text)), v2('21 11 0002 0000'), v2('31 11 0000')]) {
    expect(parseProxyHeader(bytes)).toBe('invalid');
  }
});

test('the addresses of one IPv6 network count as one', () => {
  const networks = ['2001:db8:0:1::9', '2001:db8:0:1:a:b:c:d', '2001:db8::1', '192.0.2.1'].map(networkOf);
  expect(networks).toEqual(['2001:db8:0:1::/64', '2001:db8:0:1::/64', '2001:db8:0:0::/64', '192.0.2.1']);
});

test('a connection with no header is refused, and without the flag a header is not believed', async () => {
  const [proxied, plain] = [await startServer({ proxyProtocol: true }), await startServer()];
  await closed((await openSocket(proxied.port)).end('SSH-2.0-x\r\n'));
  expect(proxied.log).toEqual([expect.stringContaining('no PROXY header')]);
  // A server that believed the header would log its address with the bad packet that follows.
  const opening = `PROXY TCP4 192.0.2.1 192.0.2.2 1 2\r\nSSH-2.0-x\r\n${'x'.repeat(64)}`;
  await closed((await openSocket(plain.port)).end(opening));
  expect(plain.log.join()).not.toContain('192.0.2.1');
});

test('a balancer’s health checks do not count toward the limit of an address', async () => {
  const { port, log } = await startServer({ proxyProtocol: true, limits: { perAddress: 1 } });
  for (const check of [await openSocket(port), await openSocket(port)]) {
    onTestFinished(() => void check.destroy());
    check.write(v2('20 00 0000'));
    expect(String(await Promise.race([once(check, 'data'), once(check, 'close')]))).toMatch(/^SSH-2.0/);
  }
  expect(log).toEqual([]);
});

test('the documented HAProxy set-up works, with TLS', async () => {
  const [home, hostKey, admin] = [folder(), keygen(), keygen()];
  const spare = await startServer({ web: 0 });
  const [front, webFront] = [spare.port, new URL(spare.url).port];
  await spare.close();
  const webUrl = `https://localhost:${webFront}/`;
  const options = { hostKey, admins: `${admin}.pub`, proxyProtocol: true, web: 0, webUrl, limits: { perAddress: 1 } };
  const servers = [await startServer(options), await startServer(options)];
  const pem = join(home, 'site.pem');
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${pem}.key`];
  execFileSync(need('openssl'), ['req', '-x509', ...key, ...subject, '-out', pem], { stdio: 'ignore' });
  const config = (/```\n(# haproxy.cfg.*?)```/s.exec(readFileSync('docs/server.md', 'utf8')) as string[])[1]
    .replace('bind :2222', `bind 127.0.0.1:${front}`)
    .replace(/bind :443 ssl crt \S+/, `bind 127.0.0.1:${webFront} ssl crt ${pem}`)
    .replace(/127.0.0.1:230(\d)(?!\d)/g, (_, n) => `127.0.0.1:${servers[n - 1].port}`)
    .replace(/127.0.0.1:830(\d)(?!\d)/g, (_, n) => `127.0.0.1:${servers[n - 1].webPort}`)
    .replaceAll('maxconn 40', 'maxconn 2');
  writeFileSync(join(home, 'haproxy.cfg'), config);
  const haproxy = spawn(need('haproxy'), ['-db', '-f', join(home, 'haproxy.cfg')], { stdio: 'ignore' });
  onTestFinished(() => void haproxy.kill());
  await until(async () => (await openSocket(Number(webFront))).destroy());

  const from = (n: number, name: string, ...flags: string[]) =>
    ssh(front, name, { batch: false, flags: ['-b', `127.0.0.${n}`, ...flags] });
  const ann = from(2, 'ann', '-i', admin);
  await ann.sees(PLAYING);
  expect(await from(2, 'twin').exited).toBe(255);
  await from(3, 'bob').sees(PLAYING);
  await from(4, 'cy').sees(PLAYING);
  const tls = { ca: readFileSync(pem), family: 4, origin: new URL(webUrl).origin };
  await (await browse(webUrl, 'dee', { ...tls, localAddress: '127.0.0.5' })).sees(PLAYING);
  ann.type('t/ban-address bob\r');
  await until(() => expect(servers[0].log).toContain('left bob at 127.0.0.3: banned by ann'));
  await until(() => expect(servers[0].lobby.players.size).toBe(2));
  await until(async () => {
    await browse(webUrl, 'robert', { ...tls, localAddress: '127.0.0.3' });
    expect(servers[0].log).toContain('refused robert at 127.0.0.3: banned from this server');
  });
  expect(servers[0].log).toContain('refused 127.0.0.2: too many connections from this address');
  expect(servers[0].log).toContain('joined dee at 127.0.0.5');
  expect(servers[1].log).toEqual(['joined cy at 127.0.0.4']);
}, 60_000);

test('X-Forwarded-For is believed through HAProxy, and from nobody else', async () => {
  await expect(startServer({ trustProxy: 'proxy.example' })).rejects.toThrow('--trust-proxy needs');
  const spare = await startServer();
  await spare.close();
  const { url, webPort, log } = await startServer({ web: 0, trustProxy: '127.0.0.1', limits: { perAddress: 1 } });
  const file = join(folder(), 'haproxy.cfg');
  const config = /```\n(# web-proxy.cfg.*?)```/s.exec(readFileSync('docs/server.md', 'utf8'))[1];
  writeFileSync(file, config.replace(/bind .*/, `bind 127.0.0.1:${spare.port}`).replace(':8080', `:${webPort}`));
  const haproxy = spawn(need('haproxy'), ['-db', '-f', file], { stdio: 'ignore' });
  onTestFinished(() => void haproxy.kill());
  await until(async () => (await openSocket(spare.port)).destroy());
  const front = `http://127.0.0.1:${spare.port}/`;
  const headers = { 'X-Forwarded-For': '192.0.2.1' };
  for (const [n, link] of [front, front, url].entries())
    await browse(link, `p${n}`, { headers, localAddress: `127.0.0.${n + 2}` });
  expect(log).toEqual(['joined p0 at 127.0.0.2', 'joined p1 at 127.0.0.3', 'joined p2 at 127.0.0.4']);
});
