// Downloads that the page carries in itself.
for (const button of document.querySelectorAll('button[data-gzip]')) {
  button.addEventListener('click', async () => {
    const packed = new Blob([Uint8Array.from(atob(button.dataset.gzip), letter => letter.charCodeAt(0))]);
    const text = await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
    Object.assign(element('a', ''), {href: URL.createObjectURL(new Blob([text], {type: 'text/csv'})), download: button.dataset.file}).click();
  });
}

for (const list of document.querySelectorAll('[data-filters]:has(input)')) {
  const [search, kind] = ['input', 'select'].map(tag => list.querySelector(tag));
  const items = [...list.querySelectorAll('li')];
  const filter = () => {
    const words = searchWords(search.value, list.dataset.origin);
    for (const item of items) {
      item.hidden = (kind.value && item.dataset.kind !== kind.value) || !words.every(word => folded(item.textContent).includes(word));
    }
    list.querySelector('[data-none]').hidden = items.some(item => !item.hidden);
    remember({changes: [search.value, kind.value]});
  };
  [search.value, kind.value] = remembered().changes ?? ['', ''];
  list.addEventListener('input', filter);
  filter();
}

// Paper cannot be unfolded. The tree of folders stays as the reader left it.
addEventListener('beforeprint', () => {
  const folds = [...document.querySelectorAll('details:not([open], .tree *)')];
  folds.forEach(fold => { fold.open = true; });
  addEventListener('afterprint', () => folds.forEach(fold => { fold.open = false; }), {once: true});
});
