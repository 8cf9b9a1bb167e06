// Keeps a match's page current by fetching it again whenever the match moves on.
const { match } = document.getElementById("live").dataset;
const shown = () => Number(document.getElementById("live").dataset.version);
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

for (let over = false; !over; ) {
  try {
    const news = await (await fetch(`/api/v1/matches/${match}/events/?after=${shown()}&wait=25`)).json();
    if (news.match.version > shown()) {
      const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      if (!page.getElementById("live")) throw new Error("The page is not available");
      document.getElementById("live").replaceWith(page.getElementById("live"));
    }
    over = ["finished", "cancelled"].includes(news.match.status);
  } catch {
    await pause(3);
  }
}
