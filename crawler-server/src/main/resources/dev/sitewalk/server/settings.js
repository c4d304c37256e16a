
// The settings stay on the screen while the server answers, so that nothing typed is lost.
function editSettings(form) {
  let unsaved = false;

  async function ask(url, answer, button) {
    const body = new URLSearchParams(new FormData(form, button));
    body.set('proof', document.body.dataset.proof);
    const turn = answer.turn = Symbol();
    try {
      const reply = await fetch(url, {method: 'POST', body, headers: {'Sitewalk-Part': 'answer'}});
      if (reply.redirected) {
        unsaved = false;
        return location.assign(reply.url);
      }
      const html = await reply.text();
      if (turn === answer.turn) answer.innerHTML = html;
      showTimes();
    } catch {
      answer.replaceChildren(element('p', 'callout alert', 'The server cannot be reached. Nothing was saved.'));
    }
    if (button) form.ariaBusy = null;
  }

  form.addEventListener('submit', event => {
    event.preventDefault();
    const button = event.submitter, answer = byId(button.dataset.answer ?? form.dataset.answer);
    answer.replaceChildren();
    ask(button.getAttribute('formaction') ?? form.action, answer, button);
  });

  form.addEventListener('click', ({target}) => {
    if (!target.dataset.trust) return;
    form.elements.sshFingerprint.value = target.dataset.trust;
    noteChange();
    form.requestSubmit(byId('test'));
  });

  // "Crawl now" would use the old settings, so it saves the new ones too.
  function noteChange() {
    unsaved = true;
    byId('answer').replaceChildren();
    byId('crawl')?.setAttribute('form', form.id);
    Object.assign(byId('crawl') ?? {}, {name: 'crawl', value: 'on', textContent: 'Save and crawl'});
  }
  form.addEventListener('input', noteChange);
  addEventListener('beforeunload', event => unsaved && event.preventDefault());

  const showProtocol = () => form.querySelectorAll('[data-protocol]').forEach(field =>
    field.hidden = !form.elements.publish.value.trim().toLowerCase().startsWith(field.dataset.protocol));
  form.elements.publish.addEventListener('input', showProtocol);
  showProtocol();

  const schedule = byId('schedule'), showNext = () => ask(schedule.dataset.ask, byId(schedule.dataset.answer));
  form.elements.timezone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  schedule.addEventListener('change', showNext);
  showNext();
}
document.querySelectorAll('#settings:has(fieldset:enabled)').forEach(editSettings);
