// A field enters its text on Enter or on leaving it. Whatever would act before that has the text entered first.
let commit: (() => void) | undefined;

/** `enter` runs at most once: at the next `commitPendingField`. */
export function setPendingField(enter: () => void): void {
  commit = enter;
}

export const hasPendingField = () => commit !== undefined;

export function commitPendingField(): void {
  const enter = commit;
  commit = undefined;
  enter?.();
}
