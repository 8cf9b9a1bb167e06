// From first launch to a rematch, with no cast. It is compiled with --strict, and then run.
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

declare const process: { argv: string[] };
type Match = components["schemas"]["Match"];

function must<T>({ data, error }: { data?: T; error?: unknown }): T {
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

async function launch() {
  const baseUrl = process.argv[2];
  const { token } = must(await createClient<paths>({ baseUrl }).POST("/api/v1/anonymous-accounts/", { body: {} }));
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
}

async function play(api: Awaited<ReturnType<typeof launch>>, match: Match, laid: string[]) {
  const path = { match_id: match.id };
  for (let after = 0; match.status !== "finished"; after = match.version) {
    const news = must(await api.GET("/api/v1/matches/{match_id}/events/", { params: { path, query: { after, wait: 20 } } }));
    for (const event of news.events) if (event.type === "played") laid.push(event.tile);
    match = news.match;
    const move = match.table?.legal_moves[0];
    if (move) must(await api.POST("/api/v1/matches/{match_id}/moves/", { params: { path }, body: { version: match.version, ...move } }));
  }
  return must(await api.POST("/api/v1/matches/{match_id}/rematch/", { params: { path } }));
}

const [anna, boris] = [await launch(), await launch()];
const laid: string[] = [];
const seek = async (api: typeof anna) => must(await api.POST("/api/v1/seeks/", { body: { rules: { target: 20 } } }));
const [first, second] = await Promise.all([anna, boris].map(async (api) => play(api, await seek(api), laid)));

const { rules, seats } = must(await anna.GET("/api/v1/matches/{match_id}/", { params: { path: { match_id: first.id } } }));
must(await anna.POST("/api/v1/matches/", { body: { rules, seats } }));
must(await anna.POST("/api/v1/matches/", { body: { rules, seats: seats.map(({ player, bot }) => ({ player, bot })) } }));
const { notices } = must(await boris.GET("/api/v1/me/notices/"));
const [device] = must(await boris.GET("/api/v1/tokens/")).results;
const { response } = await boris.DELETE("/api/v1/tokens/{token_id}/", { params: { path: { token_id: device.id } } });
console.log(first.id === second.id, laid.length > 0, notices.at(-1)?.type, response.status);
