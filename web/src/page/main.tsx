import { render } from "preact";
import { keepProgress } from "../persist/progress";
import { listReleased } from "../persist/released";
import { prepareRescue } from "../persist/rescue";
import { sheet } from "../styles/sheet";
import { App } from "./App";
import { Address } from "./address";
import { workOffline } from "./offline";
import { restoreTheme } from "./theme";
import { Workspaces } from "./workspaces";

document.adoptedStyleSheets = [sheet];
restoreTheme();

const workspaces = new Workspaces();
const address = new Address(workspaces);
render(<App workspaces={workspaces} />, document.body);
window.addEventListener("popstate", () => void address.follow());
document.addEventListener("visibilitychange", () => void workspaces.current.peek()?.judge.update());
window.addEventListener("beforeunload", (event) => {
  if (workspaces.current.peek()?.saver.leave() === false) event.preventDefault();
});
window.addEventListener("pagehide", () => workspaces.current.peek()?.saver.leave()); // iOS has no beforeunload
void prepareRescue();
void listReleased()
  .catch(() => [])
  .then((released) =>
    keepProgress(
      workspaces.progress,
      released.flatMap(({ finished }) => finished),
    ),
  );
void address.follow().then(workOffline);
