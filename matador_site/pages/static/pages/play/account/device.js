// What belongs to this device: its copy of the app, the home screen, and pushes.
import { call } from "../../lib/api.js";
import { actions, card, el, fill, quiet } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { _ } from "../../lib/words.js";
import { mistake } from "../forms.js";
import { announce, button } from "../messages.js";
import { readSite } from "../session.js";

/** The service worker answers from this copy when there is no network. */
export async function keepForOffline() {
  if (!navigator.serviceWorker) return; // it needs HTTPS
  const files = [...document.querySelectorAll("link[href^='/static/'], script[src]")].map(
    (node) => node.getAttribute("href") ?? node.getAttribute("src") ?? "",
  );
  try {
    await navigator.serviceWorker.register("/play/service-worker.js");
    await (await caches.open("matador")).addAll([...new Set(["/play/", ...files])]);
  } catch {
    // With no network, or in a private window, the copy stays as it was.
  }
}

/** @type {(Event & {prompt: () => Promise<unknown>}) | null} */
let invitation = null;
const offer = el("div");

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  invitation = /** @type {typeof invitation} */ (event);
  installOffer();
});

export function installOffer() {
  const install = async () => {
    await invitation?.prompt();
    invitation = null;
    fill(offer);
  };
  // Only Safari on an iPhone or iPad has this, and it has no prompt.
  const isInSafari = "standalone" in navigator && !navigator.standalone;
  const how = invitation
    ? actions(button(_("Install"), install))
    : isInSafari &&
      quiet(
        _("Tap Share, and then Add to Home Screen. Add a login first: the app starts logged out."),
      );
  fill(offer, how && card(_("On your home screen"), how));
  return offer;
}

const canPush = () => "PushManager" in window && "Notification" in window;
const isPushing = () => Boolean(recall("push")) && Notification.permission === "granted";

async function startPush() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw mistake(
      null,
      _("Notifications are blocked. Allow them for this site in the browser's settings."),
    );
  }
  const [site, worker] = await Promise.all([readSite(), navigator.serviceWorker.ready]);
  const subscription = await worker.pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: site.web_push_key })
    .catch(() => {
      throw mistake(null, _("This browser could not reach its push service. Try again later."));
    });
  await call("PUT", "/tokens/current/push/", { provider: "webpush", subscription });
  remember("push", true);
  announce(_("This device will be notified."));
}

async function stopPush() {
  await call("DELETE", "/tokens/current/push/");
  remember("push", null);
  announce(_("This device will no longer be notified."));
}

export function pushSwitch() {
  if (!canPush()) {
    return quiet(
      _(
        "This browser takes no notifications here. On an iPhone, add Matador to the home screen first.",
      ),
    );
  }
  const label = () => (isPushing() ? _("Stop notifying this device") : _("Notify this device"));
  const node = button(label(), async () => {
    await (isPushing() ? stopPush() : startPush());
    node.replaceChildren(label());
  });
  return node;
}

/** For somebody who is about to wait. */
export const pushOffer = () => canPush() && !isPushing() && pushSwitch();
