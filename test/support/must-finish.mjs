// Mocha can stop in the middle of a run, for instance when it cannot show a failure's difference.
// Node then has nothing left to do, and would exit with 0. These hooks run in mocha's main process.
function failUnfinished() {
  console.error('\nThe tests stopped before their end.');
  process.exitCode ||= 1;
}

export function mochaGlobalSetup() {
  process.on('exit', failUnfinished);
  // Loading extra certificates can take most of the start of a child process, and no test uses TLS.
  delete process.env.NODE_EXTRA_CA_CERTS;
}

export function mochaGlobalTeardown() {
  process.off('exit', failUnfinished);
}
