drawAlways(() => {
  Object.values(Chart.instances).forEach(chart => chart.destroy());
  Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, locale: 'en', color: colour('muted'), borderColor: colour('line')});
  Chart.defaults.font.family = 'system-ui, sans-serif';
  const solid = chart => Chart.defaults.plugins.legend.labels.generateLabels(chart).map(label => ({...label, lineWidth: 0}));
  const axis = text => ({title: {display: true, text}, grid: {display: false}});
  const interaction = {mode: 'index', intersect: false};

  // Strategies often run level, so each line has its own dashes and none hides another.
  const dashes = [[], [8, 3], [4, 4], [2, 3]];
  const comparison = readData('comparison-data');
  for (const canvas of document.querySelectorAll('canvas[data-series]')) {
    const datasets = comparison.strategies.map((strategy, index) => ({
      label: strategy.name,
      data: strategy.points.map(point => ({x: point[0], y: point[canvas.dataset.series]})),
      borderColor: colour(strategy.name), backgroundColor: colour(strategy.name),
      borderWidth: 2, borderDash: dashes[index], pointRadius: 0, order: -index,
    }));
    new Chart(canvas, {type: 'line', data: {datasets}, options: {
      interaction,
      plugins: {
        legend: {position: 'bottom', reverse: true, labels: {boxWidth: 12, boxHeight: 12, generateLabels: solid}},
        tooltip: {callbacks: {title: items => `After ${format(items[0].parsed.x)} fetches`}},
      },
      scales: {
        x: {...axis('Fetches'), type: 'linear', bounds: 'data', ticks: {precision: 0, maxTicksLimit: 7, includeBounds: false}},
        y: {beginAtZero: true, ticks: {precision: 0, maxTicksLimit: 6, callback: value => format(value) + (canvas.dataset.unit ?? '')}},
      },
    }});
  }

  for (const canvas of document.querySelectorAll('canvas[data-depths]')) {
    const all = JSON.parse(canvas.dataset.depths);
    const levels = all.slice(0, all.findLastIndex(count => count > 0) + 1);
    new Chart(canvas, {type: 'bar', data: {
      labels: levels.map((_, depth) => depth + (depth === all.length - 1 ? '+' : '')),
      datasets: [{label: 'Pages', data: levels.map(count => count || null), backgroundColor: colour('bfs'), maxBarThickness: 64}],
    }, options: {
      minBarLength: 2, interaction,
      plugins: {legend: {display: false}},
      scales: {x: axis('Clicks'), y: {ticks: {precision: 0, maxTicksLimit: 6}}},
    }});
  }
});
