# None of these needs its install script, and pnpm fails unless it is told so. `allowScripts` tells npm the same.
allowBuilds:
  "@swc/core": false
  cpu-features: false
  esbuild: false
  ssh2: false
