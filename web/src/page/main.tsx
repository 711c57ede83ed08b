import { render } from "preact";
import { sheet } from "../styles/sheet";
import { App } from "./App";
import { followAddress } from "./address";
import { Desk } from "./desk";
import { workOffline } from "./offline";
import { restoreTheme } from "./theme";

document.adoptedStyleSheets = [sheet];
restoreTheme();

const desk = new Desk();
render(<App desk={desk} />, document.body);
window.addEventListener("popstate", () => void followAddress(desk));
document.addEventListener("visibilitychange", () => desk.save());
void desk
  .restore()
  .then(() => followAddress(desk))
  .then(workOffline);
