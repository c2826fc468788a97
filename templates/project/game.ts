import { defineGame } from 'raycast-term';
import { dowsing, streak } from './rules.ts';

export default defineGame({
  title: 'The bell',
  subtitle: 'Bring it home before supper',
  about: 'The village bell is gone. Press {key:dowse} to ask your rod where treasure lies.',
  map: 'maps/campaign.toml',
  rules: [streak, dowsing],
});
