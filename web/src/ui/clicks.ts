let firstClicked: Element | null | undefined;

/** Drops the second click of a double click if the first has put another button under the pointer. */
export function guardDoubleClicks(event: MouseEvent): void {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (event.detail <= 1) firstClicked = button;
  else if (button && (button !== firstClicked || button.hasAttribute("data-once"))) {
    event.preventDefault();
    event.stopPropagation();
  }
}
