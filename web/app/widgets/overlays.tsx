// What opens over the page: menus, dialogs and the toast.
import { X, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dialog, toast } from "../state/appearance.ts";
import { Button, Sentence } from "./basics.tsx";

const TOAST_MILLISECONDS = 7000;

interface MenuProps {
  label: string;
  icon: LucideIcon;
  look: "icon" | "shrinking";
  children: ComponentChildren;
}

/** It closes on Escape, on leaving it, and when one of its buttons is used. */
export function Menu({ children, ...button }: MenuProps) {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!open) return;
    const leave = ({ target }: Event) => root.current?.contains(target as Node) || setOpen(false);
    const stop = new AbortController();
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, leave, { signal: stop.signal });
    return () => stop.abort();
  }, [open]);
  const close = () => {
    setOpen(false);
    root.current?.querySelector("button")?.focus();
  };
  return (
    <div class="menu" ref={root} onKeyDown={({ key }) => key === "Escape" && close()}>
      <Button {...button} expanded={open} onClick={() => setOpen(!open)} />
      {open && (
        <div class="menu-list" onClick={({ target }) => (target as Element).closest("button") && close()}>
          {children}
        </div>
      )}
    </div>
  );
}

export function Dialog({ title, wide, children }: { title: string; wide?: boolean; children: ComponentChildren }) {
  const root = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => root.current?.showModal(), []);
  return (
    <dialog
      ref={root}
      class={wide ? "wide" : undefined}
      aria-label={title}
      onClose={() => (dialog.value = undefined)}
      // A stray click outside must not cancel a task that is running.
      onPointerDown={({ target, currentTarget }) =>
        target === currentTarget && !currentTarget.querySelector("progress") && currentTarget.close()
      }
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <Button label="Close" icon={X} look="icon" onClick={() => root.current?.close()} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

export function Toast() {
  const shown = toast.value;
  useEffect(() => {
    if (!shown) return;
    const timer = setTimeout(() => (toast.value = undefined), TOAST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="toast" role="status">
      {shown && (
        <p>
          <Sentence text={shown.text} />
        </p>
      )}
    </div>
  );
}
