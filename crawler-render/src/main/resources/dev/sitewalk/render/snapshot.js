// Returns the page as it stands, open shadow roots included. html is null if it is over the limit.
(limit => {
  const roots = [];
  const collect = node => node.querySelectorAll('*').forEach(element => {
    if (element.shadowRoot) {
      roots.push(element.shadowRoot);
      collect(element.shadowRoot);
    }
  });
  collect(document);
  const top = document.documentElement;
  const inner = top.getHTML ? top.getHTML({shadowRoots: roots}) : top.innerHTML;
  const html = '<!doctype html>' + top.cloneNode(false).outerHTML.replace('</html>', '') + inner;
  return {
    html: html.length > limit ? null : html,
    location: location.href,
    hasLinks: [document, ...roots].some(root => root.querySelector('a[href]')),
    refreshes: document.querySelector('meta[http-equiv=refresh i]') !== null,
  };
})
