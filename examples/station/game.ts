// Play it with: raycast-term --game examples/station/game.ts

import { defineGame } from 'raycast-term';
import { flashlight, suits } from './rules.ts';

export default defineGame({
  title: 'Still Life',
  subtitle: 'Nothing moves on Vesper Station',
  image: 'art/title.png',
  about: 'You wake alone on Vesper Station. Reach the shuttle, and keep your eyes on the suits.',
  map: 'maps/campaign.toml',
  rules: [suits, flashlight],
});
