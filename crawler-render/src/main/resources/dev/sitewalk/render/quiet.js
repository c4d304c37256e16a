// Runs before a page's own scripts. A request whose answer the page cannot read only reports something, so none is sent.
(real => {
  window.fetch = async function fetch(...parameters) {
    const request = new Request(...parameters);
    return request.keepalive || request.mode === 'no-cors' ? new Response(null, {status: 204}) : real(request);
  };
})(window.fetch.bind(window))
