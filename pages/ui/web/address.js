// Ends each run: writes the settings into the address, and holds the token for this tab's uploads.

const TOKEN = "regression-lab-token";
const CALM = 150; // milliseconds: browsers refuse an address that is rewritten too often

let timer, written = 0;

function write({ path, query }) {
  const here = location.pathname.endsWith(`/${path}`); // by now the user may be on another page
  if (!here || location.search.slice(1) === query) return;
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  written = performance.now();
}

export default class Address {
  show(json, { setStateValue }) {
    const run = JSON.parse(json);
    const wait = written + CALM - performance.now();
    clearTimeout(timer);
    if (wait > 0) timer = setTimeout(write, wait, run);
    else write(run);

    const token = sessionStorage.getItem(TOKEN);
    if (run.token) sessionStorage.setItem(TOKEN, run.token);
    else if (!run.answered && (token || run.waiting)) setStateValue("held", { token });
    dispatchEvent(new Event("lab-ran"));
  }

  dispose() {}
}
