if (byId('url-data')) {
  const PAGE = 25, ON_PAPER = 1000;
  const origin = byId('url-data').dataset.origin;
  const all = readData('url-data').filter(Boolean);
  const rows = [...all.filter(row => row[1] !== 'out-of-scope'), ...all.filter(row => row[1] === 'out-of-scope')];
  const [search, reason, body, matches, more] = ['search', 'reason', 'url-rows', 'matches', 'more'].map(byId);
  let haystacks;
  let found = rows;

  const render = ([url, verdict, status, depth, title, detail]) => {
    const link = Object.assign(element('a', 'address', url), {href: url.startsWith('/') ? origin + url : url});
    return element('tr', '',
      element('td', '', link, ...[title, detail].filter(Boolean).map(text => element('div', '', element('bdi', '', text)))),
      element('td', '', element('span', 'tag ' + verdict, verdict)),
      element('td', 'number wide', status ?? ''),
      element('td', 'number wide', depth ?? ''));
  };
  // Says of a typed address what `sitewalk why` would.
  const whyNone = () => {
    const words = searchWords(search.value, origin), {root, neverMet} = byId('url-data').dataset;
    if (words.length !== 1 || !words[0].includes('/')) return 'No URL matches.';
    const met = rows.find(row => searchWords(row[0])[0] === words[0]);
    if (met) return `No URL matches. That address is ${met[1] === 'listed' ? 'listed' : 'left out as ' + met[1]}.`;
    const path = /^[^/.:]+\//.test(words[0]) ? '/' + words[0] : words[0];
    if (!(path + '/').startsWith(folded(root))) return 'No URL matches. That address lies outside the site that was crawled.';
    const name = words[0].slice(words[0].lastIndexOf('/') + 1).replace(/\.\w+$/, '');
    const near = name.length > 3 ? rows.filter(row => folded(row[0]).includes(name)).slice(0, 5).map(row => row[0]) : [];
    return `No URL matches. ${neverMet}${near.length ? ' Near matches: ' + near.join(', ') : ''}`;
  };
  const show = count => {
    body.replaceChildren(...found.slice(0, count).map(render));
    const narrowed = [search.value.trim(), reason.value].filter(Boolean).map(text => `“${text}”`).join(' and ');
    byId('urls').classList.toggle('narrowed', narrowed !== '');
    matches.textContent = found.length ? `Showing ${format(body.rows.length)} of ${format(found.length)}${narrowed && ' that match ' + narrowed}` : whyNone();
    more.hidden = body.rows.length === found.length;
  };
  const filter = count => {
    const words = searchWords(search.value, origin);
    if (words.length) haystacks ??= rows.map(row => folded(row.join(' ')));
    found = rows.filter((row, index) => (!reason.value || row[1] === reason.value) && words.every(word => haystacks[index].includes(word)));
    // The very address that was typed comes first.
    const exact = words.length === 1 ? found.findIndex(row => searchWords(row[0])[0] === words[0]) : -1;
    if (exact > 0) found.unshift(...found.splice(exact, 1));
    show(count);
    remember({urls: [search.value, reason.value, count]});
  };
  search.addEventListener('input', () => filter(PAGE));
  reason.addEventListener('change', () => filter(PAGE));
  more.addEventListener('click', () => filter(body.rows.length + 8 * PAGE));
  addEventListener('beforeprint', () => show(ON_PAPER));
  addEventListener('afterprint', () => show(remembered().urls?.[2] ?? PAGE));
  const [typed, chosen, count] = remembered().urls ?? ['', '', PAGE];
  [search.value, reason.value] = [typed, chosen];
  filter(count);
}
