/**
 * Maps and saved games from before `{key:...}` name the default keys in English, as in "press F" and "Space opens it".
 * This turns those into placeholders, so that they still show the right key to a player who has changed it.
 */
export const upgradeKeyNames = (message: string): string =>
  message.replace(/(?<=\b[Pp]ress )(F|Space)\b|\b(F|Space)(?= (uses|opens) )/g, (key) =>
    key === 'F' ? '{key:attack}' : '{key:use}',
  );
