const details = new WeakMap<Node, Detail>();

/** An input that follows the drawing of another this closely is part of a drag. */
const DRAG_MS = 120;
/** A round that takes longer leaves little of its frame. */
const SLOW_MS = 7;

/** How fine a widget's images are: half as fine during a drag that would lag, and made again once it rests. */
export class Detail {
  /** Of the widget that an element is in. */
  static of(element: Element | undefined): Detail | undefined {
    return element && details.get(element.getRootNode());
  }

  private isDrafting = false;
  private hasDraft = false;
  private last = { asked: false, start: 0, end: -Infinity };
  private rest?: ReturnType<typeof setTimeout>;

  constructor(
    root: ShadowRoot,
    private readonly refine: () => void,
  ) {
    details.set(root, this);
  }

  get scale(): number {
    return this.isDrafting ? 0.5 : 1;
  }

  /** Says that an image has been made at `scale`. */
  used(): void {
    this.hasDraft ||= this.isDrafting;
  }

  /** `asked` says that the student's input began this round. */
  roundBegins(asked: boolean): void {
    const { start, end } = this.last;
    const now = performance.now();
    clearTimeout(this.rest);
    const isDrag = asked && this.last.asked && now - end < DRAG_MS;
    this.isDrafting = isDrag && (this.isDrafting || end - start > SLOW_MS);
    this.hasDraft &&= this.isDrafting;
    this.last = { asked, start: now, end: -Infinity };
  }

  roundEnds(): void {
    this.last.end = performance.now();
    if (this.hasDraft) this.rest = setTimeout(this.refine, DRAG_MS);
  }
}
