// Reads standard input more slowly than it can be written.
process.stdin.on('data', () => {
  process.stdin.pause();
  setTimeout(() => process.stdin.resume(), 3);
});
