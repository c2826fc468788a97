import type { Command } from 'commander';
import type { OptionsOf } from '../app/options/options.ts';
import { joinServer } from '../hosts/node/join.ts';
import { addFlags } from './flags.ts';

export function register(program: Command): void {
  addFlags(program.command('join'), 'join')
    .description('play on a server, with the picture drawn on this machine')
    .argument('<url>', 'the link that serve --web prints')
    .addHelpText('after', '\nExample:\n  raycast-term join http://play.example.org:8080/ --name ann')
    .action(async (url: string, flags: OptionsOf<'join'>) => {
      process.exitCode = await joinServer(url, flags);
    });
}
