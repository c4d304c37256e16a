const byId = id => document.getElementById(id);
const readData = id => byId(id) && JSON.parse(byId(id).textContent);
const format = number => number.toLocaleString('en');
const colour = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();

// Text from a site goes in as text, never as markup.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), {className});
  node.append(...children);
  return node;
}

// Canvases hold their colours and their size, so they are drawn again when either changes.
function drawAlways(draw) {
  draw();
  for (const query of ['(prefers-color-scheme: dark)', 'print']) matchMedia(query).addEventListener('change', draw);
}

// Takes out what differs between the ways to type one address.
function folded(text) {
  const decode = run => { try { return decodeURIComponent(run); } catch { return run; } };
  return text.replace(/(%[0-9a-f]{2})+/gi, decode).normalize('NFKC').toLowerCase();
}

// Each word of a search must be found. One that begins with this site's name stands for its path.
function searchWords(typed, origin) {
  const bare = address => address.replace(/^(https?:\/\/)?(www\.)?/, '');
  return typed.split(/\s+/).filter(Boolean).map(word => {
    const whole = /^https?:\/\//i.test(word) || word.includes('.') ? URL.parse?.(word.includes('://') ? word : 'http://' + word) : null;
    const own = whole && origin && bare(whole.host) === bare(origin);
    const text = own ? whole.pathname + whole.search : bare(word.toLowerCase());
    return folded(text.replace(/(.)#.*/, '$1').replace(/(.)\/$/, '$1'));
  });
}

// What a reader has typed outlasts a click on a link and Back.
const remembered = () => history.state ?? {};
const remember = values => history.replaceState({...remembered(), ...values}, '');
