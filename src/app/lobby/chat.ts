// What a line typed into the chat does: it is said to the room or, after a slash, is a command.

import { ban, closeRoom, listBans, releaseName, restartRoom, showBuilders, showRooms, unban } from './admin.ts';
import type { Lobby } from './lobby.ts';
import { cleanLine } from './names.ts';
import type { OnlinePlayer } from './online-player.ts';

const MOST_MUTED = 50;

interface Command {
  /** What must follow its name, if anything. */
  readonly takes?: string;
  readonly forAdmins?: boolean;
  /** Returns the answer, if there is one. */
  run(lobby: Lobby, self: OnlinePlayer, rest: string): string | undefined;
}

/** A command that acts on another player who is here. */
const onPlayer =
  (act: (lobby: Lobby, self: OnlinePlayer, other: OnlinePlayer) => string): Command['run'] =>
  (lobby, self, name) => {
    const other = lobby.find(name);
    return !other ? `Nobody here is called ${name}.` : other === self ? 'That is you.' : act(lobby, self, other);
  };

const COMMANDS: Readonly<Record<string, Command>> = {
  mute: {
    takes: 'NAME',
    run: onPlayer((_, { account }, other) => {
      account.muted = [...new Set([...account.muted, other.account.id])].slice(-MOST_MUTED);
      return `You no longer hear ${other.name}.`;
    }),
  },
  unmute: {
    takes: 'NAME',
    run: onPlayer(({ accounts }, { account }, other) => {
      account.muted = account.muted.filter((id) => !accounts.isSamePerson(id, other.account));
      return `You hear ${other.name} again.`;
    }),
  },
  lobby: { run: (lobby, self) => void lobby.enter(self) },
  join: { takes: 'CODE', run: (lobby, self, code) => lobby.enterByCode(self, code) },
  announce: { takes: 'TEXT', forAdmins: true, run: (lobby, self, text) => void lobby.announce(text, self.name) },
  kick: {
    takes: 'NAME',
    forAdmins: true,
    run: onPlayer((_, self, other) => {
      other.connection.end(`kicked by ${self.name}`);
      return `${other.name} was kicked.`;
    }),
  },
  ban: { takes: 'NAME', forAdmins: true, run: ban },
  'ban-address': { takes: 'NAME', forAdmins: true, run: (lobby, self, name) => ban(lobby, self, name, true) },
  unban: { takes: 'NAME', forAdmins: true, run: unban },
  bans: { forAdmins: true, run: listBans },
  release: { takes: 'NAME', forAdmins: true, run: releaseName },
  rooms: { forAdmins: true, run: showRooms },
  close: { takes: 'CODE', forAdmins: true, run: closeRoom },
  undo: { forAdmins: true, run: showBuilders },
  restart: { forAdmins: true, run: restartRoom },
};

const usage = (name: string): string => `/${name} ${COMMANDS[name].takes ?? ''}`.trim();

function obey(lobby: Lobby, self: OnlinePlayer, line: string): string | undefined {
  const [, word = '', rest = ''] = /^\/(\S*)\s*(.*)$/.exec(line) ?? [];
  const name = word.toLowerCase();
  const allowed = Object.keys(COMMANDS).filter(
    (each) => !COMMANDS[each].forAdmins || lobby.options.isAdmin(self.connection.key),
  );
  if (!Object.hasOwn(COMMANDS, name)) return `Commands: ${allowed.map(usage).join(', ')}`;
  if (!allowed.includes(name)) return 'Only an admin may do that.';
  return COMMANDS[name].takes && !rest ? `Type ${usage(name)}` : COMMANDS[name].run(lobby, self, rest);
}

export function speak(lobby: Lobby, self: OnlinePlayer, typed: string): void {
  const line = cleanLine(typed);
  if (line === '') return;
  if (!self.maySpeak()) self.notify('Not so fast: that line was not sent.');
  else if (line.startsWith('/')) {
    const answer = obey(lobby, self, line);
    if (answer) self.notify(answer);
  } else {
    for (const other of lobby.within(self.room)) {
      if (!lobby.accounts.hasMuted(other.account, self.account)) other.notify(line, self.name);
    }
  }
}
