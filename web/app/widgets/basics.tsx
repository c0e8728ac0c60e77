import { Check, Copy, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { showToast } from "../state/appearance.ts";

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** `icon` shows the icon alone; `shrinking` does so on a narrow page. */
  look?: "primary" | "outlined" | "icon" | "shrinking";
  onClick?: () => unknown;
  disabled?: boolean;
  pressed?: boolean;
  expanded?: boolean;
  submit?: boolean;
}

export function Button({ label, icon: Icon, look, onClick, disabled, pressed, expanded, submit }: ButtonProps) {
  const isBare = look === "icon" || look === "shrinking";
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look ?? ""}`}
      title={isBare ? label : undefined}
      aria-label={isBare ? label : undefined}
      aria-pressed={pressed}
      aria-expanded={expanded}
      disabled={disabled}
      onClick={onClick}
    >
      {Icon && <Icon size={16} aria-hidden="true" />}
      {look !== "icon" && <span>{label}</span>}
    </button>
  );
}

export function CopyButton({ text, label, look }: { text: () => string; label: string; look?: ButtonProps["look"] }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      showToast("This browser does not let the page copy. Select the text, and copy it yourself.");
    }
  };
  return <Button label={copied ? "Copied" : label} icon={copied ? Check : Copy} look={look} onClick={copy} />;
}

export function Toggle({ label, on, set }: { label: string; on: boolean; set: (on: boolean) => unknown }) {
  return (
    <label class="toggle">
      <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Record<T, string>;
  value: T;
  set: (value: T) => unknown;
}

/** One of a few, side by side. */
export function Segments<T extends string>({ label, options, value, set }: ChoiceProps<T>) {
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {Object.entries<string>(options).map(([key, name]) => (
        <label key={key}>
          <input type="radio" name={label} checked={key === value} onChange={() => set(key as T)} />
          {name}
        </label>
      ))}
    </div>
  );
}

export function Select({ label, options, value, set }: ChoiceProps<string>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => set(event.currentTarget.value)}>
      {Object.entries(options).map(([key, name]) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Section(props: { title: string; actions?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="section">
      <div class="section-head">
        <h2>{props.title}</h2>
        {props.actions}
      </div>
      {props.children}
    </section>
  );
}

/** A message of the engine, in which code stands between backticks. */
export function Sentence({ text }: { text: string }) {
  const parts = text.replace(/^[a-z]/, (first) => first.toUpperCase()).split("`");
  return <>{parts.map((part, k) => (k % 2 ? <code key={k}>{part}</code> : part))}</>;
}

/** Shows nothing without a text. */
export function Problem({ text }: { text: string | undefined }) {
  return text ? (
    <p class="field-error" role="alert">
      <Sentence text={text} />
    </p>
  ) : null;
}

/** Mounts a DOM element that was made outside Preact. */
export function Mount({ element }: { element: HTMLElement }) {
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    slot.current?.replaceChildren(element);
  }, [element]);
  return <div class="contents" ref={slot} />;
}

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(fetchIt: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props) => {
    const [state, setState] = useState<"waiting" | "loaded" | "failed">("waiting");
    useEffect(() => {
      fetchIt().then(
        (component) => {
          Loaded = component;
          setState("loaded");
        },
        () => setState("failed"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return state === "failed" ? <span class="hint">This part could not be fetched. Reload the page.</span> : null;
  };
}
