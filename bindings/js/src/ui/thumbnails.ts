import { html } from "./dom.ts";

type Take = (piece: string, variant: string) => Promise<string>;

/** Pictures of one game's pieces. A picture needs its model, so it is not taken until it comes into view. */
export class Thumbnails {
  private readonly pictures = new Map<string, Promise<string>>();
  private readonly waiting = new WeakMap<Element, [piece: string, variant: string]>();
  private readonly observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      this.fill(target);
    }
  });

  constructor(
    private readonly take: Take,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** An empty frame, which its picture replaces. */
  make(piece: string, variant: string): HTMLElement {
    const frame = html("span", { class: "thumbnail" });
    this.waiting.set(frame, [piece, variant]);
    if (this.pictures.has(JSON.stringify([piece, variant]))) {
      this.fill(frame);
    } else {
      this.observer.observe(frame);
    }
    return frame;
  }

  dispose(): void {
    this.observer.disconnect();
  }

  private fill(frame: Element): void {
    this.observer.unobserve(frame);
    const [piece = "", variant = ""] = this.waiting.get(frame) ?? [];
    const key = JSON.stringify([piece, variant]);
    const picture = this.pictures.get(key) ?? this.take(piece, variant);
    this.pictures.set(key, picture);
    picture.then(
      (src) => frame.replaceWith(html("img", { class: "thumbnail", src, alt: "", draggable: false })),
      this.onError,
    );
  }
}
