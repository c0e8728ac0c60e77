import { tick, trust } from "../state/session.ts";
import { Button, Toggle } from "../widgets/basics.tsx";

export function TrustLine() {
  void tick.value;
  const { sentence } = trust;
  return (
    <div class="trust hint">
      <p>{sentence}</p>
      {trust.isWaiting && <Button label="Check it" onClick={() => trust.resume()} />}
      {(trust.horizon !== undefined || trust.ghost) && (
        <Toggle label="Ghost" on={trust.ghost} set={(on) => trust.showGhost(on)} />
      )}
    </div>
  );
}
