export { ClubPage } from "./ClubPage";
export { ClubAdvice, ClubBar } from "./InRoom";
export { OwnClubs } from "./OwnClubs";
