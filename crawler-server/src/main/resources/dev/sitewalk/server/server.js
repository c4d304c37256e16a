function showTimes() {
  const relative = new Intl.RelativeTimeFormat('en', {numeric: 'auto'});
  for (const time of document.querySelectorAll('time')) {
    const date = new Date(time.dateTime), minutes = Math.round((date - Date.now()) / 60000);
    time.title = date.toLocaleString();
    time.textContent = 'exact' in time.dataset ? date.toLocaleString([], {dateStyle: 'full', timeStyle: 'short'})
      : Math.abs(minutes) >= 2160 ? date.toLocaleString([], {dateStyle: 'medium', timeStyle: 'short'})
      : Math.abs(minutes) >= 90 ? relative.format(Math.round(minutes / 60), 'hour')
      : minutes ? relative.format(minutes, 'minute') : 'just now';
  }
}
showTimes();

// A live part is fetched again and again. When its site enters another phase, the whole page is.
async function follow(part) {
  try {
    const reply = document.hidden ? null : await fetch(part.dataset.live);
    if (reply) {
      byId('offline').hidden = reply.status < 500;
      if (reply.status === 401 || reply.status === 404 || (reply.ok && part.dataset.phase && reply.headers.get('Sitewalk-Phase') !== part.dataset.phase)) {
        return location.reload();
      }
      if (reply.ok) {
        const html = await reply.text(), focused = part.contains(document.activeElement) && document.activeElement.getAttribute('href');
        if (html !== part.last) part.innerHTML = part.last = html;
        [...part.querySelectorAll('a')].find(link => link.getAttribute('href') === focused)?.focus();
        showTimes();
      }
    }
  } catch {
    byId('offline').hidden = false;
  }
  setTimeout(follow, 1000, part);
}
document.querySelectorAll('[data-live]').forEach(part => setTimeout(follow, 500, part));

// A form is sent once, however often it is clicked, with the proof that it is this page's.
addEventListener('submit', event => {
  const form = event.target;
  if (form.ariaBusy) {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (form.method !== 'post') return;
  form.ariaBusy = 'true';
  if (!form.elements.proof) form.append(Object.assign(element('input', ''), {type: 'hidden', name: 'proof', value: document.body.dataset.proof}));
}, true);
addEventListener('pageshow', () => document.querySelectorAll('[aria-busy]').forEach(form => form.ariaBusy = null));
