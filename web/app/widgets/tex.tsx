import { render } from "katex";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface TexProps {
  tex: string;
  block?: boolean;
}

/** The TeX may be a stranger's: KaTeX is not to follow links, fetch images, or expand or grow without bound. */
const KATEX_LIMITS = { trust: false, strict: false, maxSize: 20, maxExpand: 5000 };

export function Tex({ tex, block = false }: TexProps) {
  const root = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!root.current) return;
    try {
      // KaTeX's own display mode would not break lines.
      render(block ? `\\displaystyle ${tex}` : tex, root.current, KATEX_LIMITS);
    } catch {
      root.current.textContent = tex;
    }
    // What scrolls must be within the keyboard's reach.
    if (block && root.current.scrollWidth > root.current.clientWidth) root.current.tabIndex = 0;
  }, [tex, block]);
  return <span class={block ? "tex-block" : undefined} ref={root} />;
}
