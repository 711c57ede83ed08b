import type { JSX } from "preact";
import { useLayoutEffect, useReducer } from "preact/hooks";
import { versions } from "../engine/types/api";
import { catalog } from "../shell/catalog";
import { Playground } from "../shell/Playground";
import { Icon } from "../ui/Icon";
import { NoticeBar } from "../ui/NoticeBar";
import { addressOf } from "./address";
import type { Desk } from "./desk";
import { Header } from "./Header";

export function App({ desk }: { desk: Desk }): JSX.Element {
  const [, redraw] = useReducer((drawn: number, _: undefined) => drawn + 1, 0);
  const { open, tool } = desk;
  useLayoutEffect(() => {
    desk.onChange = () => redraw(undefined);
  }, [desk]);
  useLayoutEffect(() => {
    document.title = `${catalog[tool].title} · genscope`;
  }, [tool]);
  return (
    <div class="page">
      <Header desk={desk} />
      <main class="page-main">
        <NoticeBar notice={desk.notice} onClose={() => desk.notify(undefined)} />
        {open && (
          <Playground
            key={open.id}
            tool={open.tool}
            workspace={open.workspace}
            onChange={(change) => desk.update(open.id, change)}
            onReplace={(workspace) => desk.add(tool, workspace, "Opened the folder.")}
            onOpenTool={(other, workspace) => {
              history.pushState(null, "", addressOf(other));
              desk.add(other, workspace, `Opened in ${catalog[other].title}.`);
            }}
          />
        )}
      </main>
      <footer class="page-footer">
        <span>
          <Icon name="lock" /> Runs in this tab. Nothing you paste is sent anywhere.
        </span>
        <span>
          genscope {versions.genscope} follows Argo CD {versions.argoCD}, Kustomize {versions.kustomize} and Kubernetes{" "}
          {versions.kubernetes}
        </span>
      </footer>
    </div>
  );
}
