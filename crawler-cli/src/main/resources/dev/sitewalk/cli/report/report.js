'use strict';
const read = id => JSON.parse(document.getElementById(id).textContent);
const data = read('chart-data');
const format = number => number.toLocaleString('en');

function drawCharts() {
  const colour = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();
  Object.values(Chart.instances).forEach(chart => chart.destroy());
  Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, locale: 'en', color: colour('muted'), borderColor: colour('line')});
  Chart.defaults.font.family = 'system-ui, sans-serif';
  const solid = chart => Chart.defaults.plugins.legend.labels.generateLabels(chart).map(label => ({...label, lineWidth: 0}));
  const legend = {position: 'bottom', labels: {boxWidth: 12, boxHeight: 12, generateLabels: solid}};
  const axis = text => ({title: {display: true, text}, grid: {display: false}});

  // Strategies often run level, so each line has its own dashes and none hides another.
  const dashes = [[], [8, 3], [4, 4], [2, 3]];
  for (const canvas of document.querySelectorAll('canvas[data-series]')) {
    const datasets = data.strategies.map((strategy, index) => ({
      label: strategy.name,
      data: strategy.points.map(point => ({x: point[0], y: point[canvas.dataset.series]})),
      borderColor: colour(strategy.name), backgroundColor: colour(strategy.name),
      borderWidth: 2, borderDash: dashes[index], pointRadius: 0, order: -index,
    }));
    new Chart(canvas, {type: 'line', data: {datasets}, options: {
      interaction: {mode: 'index', intersect: false},
      plugins: {legend: {...legend, reverse: true}, tooltip: {callbacks: {title: items => `After ${format(items[0].parsed.x)} fetches`}}},
      scales: {
        x: {...axis('Fetches'), type: 'linear', bounds: 'data', ticks: {precision: 0, maxTicksLimit: 7, includeBounds: false}},
        y: {beginAtZero: true, ticks: {precision: 0, maxTicksLimit: 6, callback: value => format(value) + (canvas.dataset.unit ?? '')}},
      },
    }});
  }

  const levels = data.depths.slice(0, data.depths.findLastIndex(count => count > 0) + 1);
  const datasets = data.perStrategy
    ? data.strategies.map(strategy => ({label: strategy.name, data: strategy.depths, backgroundColor: colour(strategy.name)}))
    : [{label: 'Pages', data: levels, backgroundColor: colour('bfs'), maxBarThickness: 64}];
  datasets.forEach(set => { set.data = set.data.map(count => count || null); });
  const labels = levels.map((_, depth) => depth + (depth === data.depths.length - 1 ? '+' : ''));
  new Chart('depth-chart', {type: 'bar', data: {labels, datasets}, options: {
    minBarLength: 2,
    interaction: {mode: 'index', intersect: false},
    plugins: {legend: {...legend, display: data.perStrategy}},
    scales: {x: axis('Clicks'), y: {ticks: {precision: 0, maxTicksLimit: 6}}},
  }});
}

function setUpTable() {
  const PAGE = 25;
  const all = read('url-data').filter(Boolean);
  const rows = [...all.filter(row => row[1] !== 'out-of-scope'), ...all.filter(row => row[1] === 'out-of-scope')];
  const [search, reason, body, matches, more] = ['search', 'reason', 'url-rows', 'matches', 'more'].map(id => document.getElementById(id));
  let haystacks;
  let found = rows;

  // Everything from the site goes in as text, never as markup.
  const element = (tag, className, ...children) => {
    const node = Object.assign(document.createElement(tag), {className});
    node.append(...children);
    return node;
  };
  const render = ([url, verdict, status, depth, title, detail]) => {
    const link = Object.assign(element('a', '', url), {href: url.startsWith('/') ? data.origin + url : url, rel: 'noreferrer'});
    return element('tr', '',
      element('td', '', link, ...[title, detail].filter(Boolean).map(text => element('div', '', text))),
      element('td', '', element('span', 'tag ' + verdict, verdict)),
      element('td', 'number wide', status ?? ''),
      element('td', 'number wide', depth ?? ''));
  };
  const show = count => {
    body.append(...found.slice(body.rows.length, body.rows.length + count).map(render));
    matches.textContent = `Showing ${format(body.rows.length)} of ${format(found.length)}`;
    more.hidden = body.rows.length === found.length;
  };
  const readable = url => {
    try { return decodeURI(url); } catch { return ''; }
  };
  const filter = () => {
    haystacks ??= rows.map(row => [row[0].includes('%') ? readable(row[0]) : '', ...row].join(' ').toLowerCase());
    const words = search.value.toLowerCase().replaceAll(data.origin + '/', '/').split(/\s+/);
    found = rows.filter((row, index) => (!reason.value || row[1] === reason.value) && words.every(word => haystacks[index].includes(word)));
    body.replaceChildren();
    show(PAGE);
  };
  search.addEventListener('input', filter);
  reason.addEventListener('change', filter);
  more.addEventListener('click', () => show(8 * PAGE));
  show(PAGE);
}

drawCharts();
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawCharts);
setUpTable();
