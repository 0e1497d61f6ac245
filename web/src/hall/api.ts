import type {
  Created,
  HallLadderView,
  HallStanding,
  NewReport,
  NewSanction,
  Reports,
} from "../generated/api";
import type { Language } from "../i18n/languages";
import { request, roomPath } from "../net/api";
import type { Connection } from "../net/connection";

const HALL = "/api/hall";

export function quickPlay(language: Language, name: string) {
  return request<Created>("POST", `${HALL}/quick-play`, { language, name });
}

export function getLadder() {
  return request<HallLadderView>("GET", `${HALL}/ladder`);
}

export function getStanding() {
  return request<HallStanding>("GET", `${HALL}/me`);
}

export function block({ code, token }: Connection, member: number) {
  return request("POST", `${roomPath(code)}/blocks`, { member }, token);
}

export function unblock(player: string) {
  return request("DELETE", `${HALL}/blocks/${player}`);
}

export function report({ code, token }: Connection, body: NewReport) {
  return request("POST", `${roomPath(code)}/reports`, body, token);
}

export function becomeOperator(link: string) {
  return request("POST", `${HALL}/operators`, { link });
}

export function getReports(closed: boolean) {
  return request<Reports>("GET", `${HALL}/reports${closed ? "?closed" : ""}`);
}

export function closeReport(id: string) {
  return request("DELETE", `${HALL}/reports/${id}`);
}

export function sanction(player: string, body: NewSanction) {
  return request("PUT", `${HALL}/sanctions/${player}`, body);
}

export function pardon(player: string) {
  return request("DELETE", `${HALL}/sanctions/${player}`);
}
