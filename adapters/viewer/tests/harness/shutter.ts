declare global {
  interface Window {
    /** Draws a frame whose pixels are filled. */
    expose(): void;
  }
}

/**
 * Runs in the page, before its scripts. Without a graphics card, filling pixels takes nearly all of the machine.
 * So each frame does all but that, unless a test looks at it.
 */
export function fitShutter(): void {
  let isOpen = false;
  window.expose = () => {
    isOpen = true;
    try {
      window.dtc.stage?.draw(0);
    } finally {
      isOpen = false;
    }
  };

  type Context = WebGL2RenderingContext;
  const { prototype } = WebGL2RenderingContext;
  const guard = (name: keyof Context, allows: (target: unknown) => boolean): void => {
    const call = Reflect.get(prototype, name) as (this: Context, ...given: unknown[]) => void;
    Reflect.set(prototype, name, function (this: Context, ...given: unknown[]) {
      if (allows(this.getParameter(this.DRAW_FRAMEBUFFER_BINDING))) call.apply(this, given);
    });
  };

  // The ground's paint outlives its frame, and is the only thing that is drawn into layers.
  const layered = new Set<unknown>();
  guard("framebufferTextureLayer", (target) => layered.add(target).has(target));
  for (const name of ["clear", "drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"] as const) {
    guard(name, (target) => isOpen || layered.has(target));
  }
}
