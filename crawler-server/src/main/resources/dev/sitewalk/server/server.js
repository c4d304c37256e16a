function showTimes() {
  const relative = new Intl.RelativeTimeFormat('en', {numeric: 'auto'});
  for (const time of document.querySelectorAll('time')) {
    const date = new Date(time.dateTime), minutes = Math.round((date - Date.now()) / 60000);
    time.title = date.toLocaleString();
    time.textContent = Math.abs(minutes) >= 2160 ? date.toLocaleString([], {dateStyle: 'medium', timeStyle: 'short'})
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

addEventListener('submit', event => event.target.setAttribute('aria-busy', 'true'));
addEventListener('pageshow', () => document.querySelectorAll('[aria-busy]').forEach(form => form.removeAttribute('aria-busy')));

// Leaving the settings by any way but their own buttons would drop what was typed.
let unsaved = false;
addEventListener('input', event => unsaved ||= event.target.closest('fieldset') !== null);
addEventListener('submit', event => unsaved &&= !event.target.querySelector('fieldset'));
addEventListener('beforeunload', event => unsaved && event.preventDefault());
