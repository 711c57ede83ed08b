import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Link, Namespace, Pods, Selector } from "../../engine/types/selector";
import { useOnChange } from "../../ui/changes";
import { type Band, selectsEveryPod } from "./bands";
import { NoPodsCard, PodsCard, SelectorCard } from "./Cards";
import { LinkBand } from "./Links";

/** A line between two cards, by their data-card names. */
interface Edge {
  from: string;
  to: string;
  selector: Selector;
}

const mostSelectors = 8;
const selectorCard = ({ index }: Selector): string => `selector-${index}`;
const podsCard = ({ index }: Pods): string => `pods-${index}`;
const targetCard = ({ target }: Band, at: number): string =>
  typeof target === "string" ? `${target}-${at}` : podsCard(target);

interface Props {
  /** With no name, it stands for the objects that have no namespace. */
  namespace: Namespace;
  bands: Band[];
  links: Link[];
}

/** One namespace. The cards say everything in words, and the lines are drawn over them once they are laid out. */
export function Picture({ namespace, bands, links }: Props): JSX.Element {
  const board = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState<string>();
  const boxes = useBoxes(board, bands);
  const edges = edgesOf(namespace, bands).filter(({ from, to }) => boxes.has(from) && boxes.has(to));
  const lit = edges.filter(({ from, to }) => from === active || to === active);
  const card = (name: string) => ({
    "data-card": name,
    "data-lit": name === active || lit.some(({ from, to }) => from === name || to === name) || undefined,
    onPointerEnter: () => setActive(name),
    onPointerLeave: () => setActive(undefined),
    onFocusIn: () => setActive(name),
    onFocusOut: () => setActive(undefined),
  });
  return (
    <figure class="graph">
      <figcaption>
        {namespace.name && <span class="muted">Namespace </span>}
        <strong>{namespace.name || "Cluster-wide"}</strong>
      </figcaption>
      <div class="graph-board" ref={board}>
        <svg class="graph-lines" aria-hidden="true">
          {edges.map((edge) => (
            <g
              key={`${edge.from} ${edge.to}`}
              class={`graph-line graph-kind-${edge.selector.kind}`}
              data-lit={lit.includes(edge) || undefined}
              data-broken={edge.selector.selects.length === 0 || undefined}
            >
              <Line from={boxes.get(edge.from)} to={boxes.get(edge.to)} />
            </g>
          ))}
        </svg>
        {bands.map((band, at) => (
          <div key={targetCard(band, at)} class="graph-band">
            <div class="graph-selectors">
              {band.selectors.slice(0, mostSelectors).map((selector) => (
                <div
                  key={selector.index}
                  class={`graph-card graph-kind-${selector.kind}`}
                  {...card(selectorCard(selector))}
                >
                  <SelectorCard selector={selector} pods={namespace.pods} />
                </div>
              ))}
              {band.selectors.length > mostSelectors && (
                <p class="muted small">and {band.selectors.length - mostSelectors} more</p>
              )}
            </div>
            <div
              class={typeof band.target === "string" ? "graph-card graph-void" : "graph-card graph-pods"}
              {...card(targetCard(band, at))}
            >
              {band.target === "none" && <NoPodsCard selector={band.selectors[0]} />}
              {band.target === "every" && `Every Pod in ${namespace.name}`}
              {typeof band.target === "object" && <PodsCard pods={band.target} />}
            </div>
          </div>
        ))}
        {links.map((link, at) => (
          <LinkBand key={at} link={link} home={namespace.name} />
        ))}
      </div>
    </figure>
  );
}

function edgesOf({ pods }: Namespace, bands: Band[]): Edge[] {
  const drawn = new Set(bands.map((band) => band.target));
  return bands.flatMap((band, at) =>
    band.selectors.slice(0, mostSelectors).flatMap((selector) => {
      const targets =
        selector.selects.length === 0 || selectsEveryPod(selector)
          ? [targetCard(band, at)]
          : selector.selects.flatMap((index) => (pods[index] && drawn.has(pods[index]) ? podsCard(pods[index]) : []));
      return targets.map((to) => ({ from: selectorCard(selector), to, selector }));
    }),
  );
}

interface Box {
  left: number;
  right: number;
  middle: number;
}

function useBoxes(board: { current: HTMLElement | null }, bands: Band[]): Map<string, Box> {
  const [boxes, setBoxes] = useState(new Map<string, Box>());
  useOnChange([bands], () => {
    const element = board.current;
    if (!element) return;
    const measure = (): void => {
      const cards = [...element.querySelectorAll<HTMLElement>("[data-card]")];
      const boxOf = ({ offsetLeft, offsetWidth, offsetTop, offsetHeight }: HTMLElement): Box => ({
        left: offsetLeft,
        right: offsetLeft + offsetWidth,
        middle: offsetTop + offsetHeight / 2,
      });
      setBoxes(new Map(cards.map((each) => [each.dataset.card ?? "", boxOf(each)])));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  });
  return boxes;
}

function Line({ from, to }: { from: Box | undefined; to: Box | undefined }): JSX.Element | null {
  if (!from || !to) return null;
  const tip = to.left - 6;
  const bend = (from.right + tip) / 2;
  return (
    <>
      <path d={`M${from.right} ${from.middle}C${bend} ${from.middle} ${bend} ${to.middle} ${tip} ${to.middle}`} />
      <polygon points={`${tip},${to.middle - 4} ${to.left},${to.middle} ${tip},${to.middle + 4}`} />
    </>
  );
}
