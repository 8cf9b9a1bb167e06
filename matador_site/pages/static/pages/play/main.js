// Shows the door, the lobby or a match. The address says which, so a reload resumes.
import { call, session, setSession } from "./api.js";
import { $, action, notify, show } from "./dom.js";
import { openLobby } from "./lobby.js";
import { openMatch } from "./match.js";

let current;

function route() {
  current?.abort();
  current = new AbortController();
  const matchId = /^#([\w-]+)$/.exec(location.hash)?.[1];
  const link = document.querySelector("[data-language]");
  link.hash = location.hash;
  show({ door: !session(), lobby: session() && !matchId, match: false });
  notify("");
  if (session()) action(() => (matchId ? openMatch(matchId, current.signal) : openLobby(current.signal)))();
}

$("login").onsubmit = action(async ({ target, submitter }) => {
  const { email, ...login } = Object.fromEntries(new FormData(target));
  const { player, token } = await call("POST", submitter.value, submitter.value === "/players/" ? { ...login, email } : login);
  setSession({ id: player.id, token });
  target.reset();
  route();
});

$("log-out").onclick = action(async () => {
  current.abort();
  await call("DELETE", "/tokens/current/");
  setSession(null);
  route();
});

addEventListener("hashchange", route);
route();
