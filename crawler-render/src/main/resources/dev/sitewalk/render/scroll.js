// Scrolls to the end, a screen at a time. Returns whether anything moved, and the markup of the links that have appeared since the first call.
(async () => {
  const state = window[Symbol.for('sitewalk')];
  const anchors = () => [...document.querySelectorAll('a[href]')].filter(anchor => typeof anchor.href === 'string');
  state.seen ??= new Set(anchors().map(anchor => anchor.href));
  state.found ??= [];
  // A long list may drop the rows that have scrolled out of sight, so links are gathered on the way.
  const gather = () => anchors().filter(anchor => !state.seen.has(anchor.href)).forEach(anchor => {
    state.seen.add(anchor.href);
    const copy = document.createElement('a');
    Object.assign(copy, {href: anchor.href, rel: anchor.rel, textContent: anchor.textContent.slice(0, 200)});
    state.found.push(copy.outerHTML);
  });
  const frame = () => Promise.race([new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))), state.pause(1000)]);
  const panes = [...document.querySelectorAll('body, body *')]
      .filter(pane => pane.clientHeight > 300 && pane.scrollHeight > pane.clientHeight && /auto|scroll/.test(getComputedStyle(pane).overflowY));
  let moved = false;
  gather();
  for (const pane of document.querySelector('script') ? [document.scrollingElement, ...panes.slice(0, 3)] : []) {
    const step = Math.max(Math.min(pane.clientHeight, innerHeight), pane.scrollHeight / 25);
    for (let steps = 0, top = -1; steps < 25 && top < pane.scrollTop; steps++) {
      top = pane.scrollTop;
      pane.scrollBy({top: step, behavior: 'instant'});
      if (pane.scrollTop > top) {
        moved = true;
        await frame();
        gather();
      }
    }
  }
  return {moved, links: state.found.join('')};
})()
