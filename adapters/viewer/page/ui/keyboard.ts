// Keys go by their physical codes, so that W, A, S and D lie together on every layout.

const movesAControl = /^(Arrow|Home|End|Page)/;

/** Whether the control that has the focus needs this key itself. */
function belongsToControl({ target, code }: KeyboardEvent): boolean {
  if (target instanceof HTMLSelectElement || document.querySelector("dialog[open]")) return true;
  if (!(target instanceof HTMLInputElement) || target.type === "checkbox") return false;
  return target.type !== "range" || movesAControl.test(code);
}

/** Knows the keys that are held. A key also clicks the control that names it in `data-key`. */
export class Keyboard {
  private readonly held = new Set<string>();
  private readonly watchers: (() => void)[] = [];

  constructor() {
    window.addEventListener("keydown", (event) => {
      this.down(event);
    });
    window.addEventListener("keyup", ({ code }) => {
      if (this.held.delete(code)) this.tell();
    });
    // A key that comes up while another window or a menu has the focus is never heard of.
    for (const type of ["blur", "visibilitychange"]) {
      window.addEventListener(type, () => {
        this.releaseAll();
      });
    }
    giveFocusBack();
    void nameKeys();
  }

  watch(changed: () => void): void {
    this.watchers.push(changed);
  }

  holds(...codes: readonly string[]): boolean {
    return codes.some((code) => this.held.has(code));
  }

  /** -1, 0 or 1 */
  axis(plus: readonly string[], minus: readonly string[]): number {
    return Number(this.holds(...plus)) - Number(this.holds(...minus));
  }

  private down(event: KeyboardEvent): void {
    if (event.metaKey) this.releaseAll(); // macOS tells of no key that comes up under Command.
    if (event.ctrlKey || event.altKey || event.metaKey || belongsToControl(event)) return;
    if (event.code.startsWith("Arrow")) event.preventDefault();
    if (event.repeat) return;
    this.held.add(event.code);
    this.tell();
    const control = document.querySelector<HTMLElement>(`[data-key="${CSS.escape(event.code)}"]`);
    if (control && !control.closest("[hidden], [inert]")) control.click();
  }

  private releaseAll(): void {
    this.held.clear();
    this.tell();
  }

  private tell(): void {
    for (const changed of this.watchers) changed();
  }
}

/** Once a control has been used with the mouse, the keys drive again. One reached by Tab keeps the focus. */
function giveFocusBack(): void {
  let byMouse = false;
  const blur = (): void => {
    if (document.activeElement instanceof HTMLElement && !document.querySelector("dialog[open]")) {
      document.activeElement.blur();
    }
  };
  const isField = (target: unknown): boolean =>
    target instanceof HTMLSelectElement ||
    (target instanceof HTMLInputElement && ["number", "date"].includes(target.type));
  window.addEventListener("pointerdown", () => (byMouse = true));
  window.addEventListener("keydown", ({ key, target }) => {
    byMouse = false;
    if (isField(target) && (key === "Escape" || (key === "Enter" && target instanceof HTMLInputElement))) blur();
  });
  window.addEventListener("click", () => {
    if (byMouse && !isField(document.activeElement)) blur();
  });
  window.addEventListener("change", ({ target }) => {
    if (byMouse && target === document.activeElement) blur();
  });
}

interface KnowsLayout {
  readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

/** Shows each letter as it is on the user's own keyboard, where the browser tells. */
async function nameKeys(): Promise<void> {
  const layout = await (navigator as KnowsLayout).keyboard?.getLayoutMap().catch(() => undefined);
  for (const key of document.querySelectorAll("kbd")) {
    key.textContent = layout?.get(`Key${key.textContent}`)?.toUpperCase() ?? key.textContent;
  }
}
