// Runs before a page's own scripts.
(() => {
  // A no-cors request only reports something, since its answer cannot be read. So does a keepalive request, unless the page
  // reads the answer; it is sent only then.
  const realFetch = window.fetch.bind(window);
  const onDemand = request => new Response(new ReadableStream({
    async pull(body) {
      const answer = await realFetch(new Request(request, {keepalive: false}));
      if (!answer.ok) {
        throw new TypeError('HTTP ' + answer.status);
      }
      body.enqueue(new Uint8Array(await answer.arrayBuffer()));
      body.close();
    },
  }, {highWaterMark: 0}), {headers: {'Content-Type': 'application/json'}});
  window.fetch = async function fetch(...parameters) {
    const request = new Request(...parameters);
    return request.mode === 'no-cors' ? new Response(null, {status: 204}) : request.keepalive ? onDemand(request) : realFetch(request);
  };

  // An empty page is worth waiting for while one of its timers may yet fill it.
  const {setTimeout: realTimeout, setInterval: realInterval, clearTimeout: realClear} = window;
  const timers = new Set();
  window.setTimeout = function setTimeout(action, delay, ...more) {
    const timer = realTimeout(action, delay, ...more);
    timers.add(timer);
    realTimeout(() => timers.delete(timer), delay);
    return timer;
  };
  window.setInterval = function setInterval(...parameters) {
    const timer = realInterval(...parameters);
    timers.add(timer);
    return timer;
  };
  window.clearTimeout = window.clearInterval = timer => {
    timers.delete(timer);
    realClear(timer);
  };
  Object.defineProperty(window, Symbol.for('sitewalk'), {
    value: {timers, pause: delay => new Promise(done => realTimeout(done, delay))},
  });
})()
