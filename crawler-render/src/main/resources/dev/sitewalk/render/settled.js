// Returns whether the document has been read and its scripts have had their turns. Libraries start up in a chain of timers,
// and on a busy machine a fixed wait ends before that chain does.
(async () => {
  if (!performance.getEntriesByType('navigation')[0]?.domContentLoadedEventEnd) {
    return false;
  }
  for (let turn = 0; turn < 10; turn++) {
    await new Promise(done => setTimeout(done, 3));
  }
  return true;
})()
