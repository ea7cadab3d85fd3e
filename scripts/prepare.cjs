// npm runs `prepare` when it packs Halyard or installs it from a git URL, which need a build, and also after a plain
// `npm install` in a checkout, which does not. Only in the first two does it say where the package came from.
'use strict';
var childProcess = require('child_process');
var path = require('path');

if (process.env.npm_package_resolved) {
  // Progress goes to stderr: scripts read the tarball's name from the output of `npm pack`.
  var build = childProcess.spawnSync(process.execPath, [path.join(__dirname, 'launch.cjs'), 'build'], {
    stdio: ['ignore', 2, 2],
  });
  process.exitCode = build.status === 0 ? 0 : 1;
}
