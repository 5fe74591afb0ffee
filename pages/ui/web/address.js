// Ends each run: writes the settings into the address, holds the token for this tab's uploads,
// and comes back for any work that was left running.

const TOKEN = "regression-lab-token";
const CALM = 150; // milliseconds: browsers refuse an address that is rewritten too often
const PAUSE = 300; // milliseconds before coming back

let timer, written = 0, latest = 0, session, addressBefore = null;

function write(run) {
  clearTimeout(timer);
  const here = location.pathname.endsWith(`/${run.path}`); // by now the user may be on another page
  if (!here || location.search.slice(1) === run.query) return;
  if ("dragging" in document.body.dataset || performance.now() < written + CALM) {
    timer = setTimeout(write, CALM, run);
    return;
  }
  history.replaceState(history.state, "", location.pathname + (run.query && `?${run.query}`));
  written = performance.now();
}

export default class Address {
  // A session that has ended ignores the live part's controls, so a reconnection reruns the page.
  watcher = new MutationObserver(([{ target }]) => {
    if (target.dataset.testConnectionState === "CONNECTED") this.rerun();
  });

  show(json, { setStateValue, setTriggerValue }) {
    this.rerun = () => setTriggerValue("again", true);
    const run = JSON.parse(json);
    clearTimeout(this.timer);
    if (run.comeBack) this.comeBack();
    const attributeFilter = ["data-test-connection-state"];
    if (run.whole) this.watcher.observe(document.querySelector(".stApp"), { attributeFilter });
    if (run.session === session && run.run < latest) return; // another part has run since
    // A session that starts without a reload, as after a long sleep, may have an old address.
    if (session && run.session !== session) addressBefore = location.search.slice(1);
    if (run.answered) addressBefore = null;
    [session, latest] = [run.session, run.run];
    if (addressBefore === null) write(run);

    const token = sessionStorage.getItem(TOKEN);
    if (run.token) sessionStorage.setItem(TOKEN, run.token);
    else if (!run.answered && (token || run.waiting || addressBefore !== null)) {
      setStateValue("held", { token, query: addressBefore, id: Math.random() });
    }
    if (run.last) dispatchEvent(new Event("lab-ran"));
  }

  // Of two parts that ask at once, Streamlit may rerun only one. So this asks until `show` is called.
  comeBack(asked = false) {
    this.timer = setTimeout(() => {
      const idle = document.querySelector(".stApp").dataset.testScriptState === "notRunning";
      const now = !("dragging" in document.body.dataset) && (idle || !asked);
      if (now) this.rerun();
      this.comeBack(asked || now);
    }, PAUSE);
  }

  dispose() {
    clearTimeout(this.timer);
    this.watcher.disconnect();
  }
}
