// Hands Streamlit's front end the messages of a quick run all together.
// It goes over the whole page for each batch, so a run that trickles in costs three times as much.

const LONGEST = 200; // milliseconds: a slower run is shown as it goes
const endsTheRun = ({ data }) => data.byteLength === 2; // a session status with nothing running

let held, timer;

// The server puts this script before Streamlit's own, so that it hears each message first.
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", hold);
  }
};

function hold(event) {
  if (!held) return;
  event.stopImmediatePropagation();
  held.push([this, event.data]);
  if (endsTheRun(event)) release();
}

function release() {
  const messages = held;
  held = null;
  clearTimeout(timer);
  for (const [from, data] of messages) from.dispatchEvent(new MessageEvent("message", { data }));
}

export function gatherNextRun() {
  if (held) return;
  held = [];
  timer = setTimeout(release, LONGEST);
}
