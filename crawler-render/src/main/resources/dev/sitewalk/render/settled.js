// Returns how far a page has come, as the name of a PageLoad.Stage.
(async () => {
  const {timers, pause} = window[Symbol.for('sitewalk')];
  if (!performance.getEntriesByType('navigation')[0]?.domContentLoadedEventEnd) {
    return 'LOADING';
  }
  // Libraries start up in a chain of timers, and on a busy machine a fixed wait ends before that chain does.
  for (let turn = 0; turn < 10; turn++) {
    await pause(3);
  }
  const body = document.body;
  if (!body || !document.querySelector('script') || document.querySelector('meta[http-equiv=refresh i]')) {
    return 'READY';
  }
  const textOf = element => (element.innerText ?? '').trim();
  const isBlank = element => !textOf(element) && ![element, ...element.querySelectorAll('*')].some(
      part => part.shadowRoot?.hasChildNodes() || part.matches('a[href], img, video, audio, canvas, iframe, embed, object, input, button'));
  const content = body.querySelector('main, [role=main]') ?? body.querySelector('#root, #app, #__next, #__nuxt, app-root') ?? body;
  const text = textOf(content);
  const saysLoading = /^(loading|please wait|chargement|(wird ge)?laden|lädt|cargando|carregando|caricamento|ładowanie|yükleniyor|загрузка|(正在)?加载中?|読み込み中|로딩 ?중?)[\s.…]*$/i;
  if (isBlank(body) || saysLoading.test(text)) {
    return timers.size ? 'EMPTY' : 'EMPTY_AND_IDLE';
  }
  return timers.size && (isBlank(content) || /^.{0,40}(\.\.\.|…)$/.test(text)) ? 'DOUBTFUL' : 'READY';
})()
