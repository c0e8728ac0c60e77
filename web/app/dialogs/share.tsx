import { Download } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { encodeLink, lengthWarning } from "../../engine/link.ts";
import { elementSnippet, iframeSnippet, standalonePage } from "../../engine/share.ts";
import { formatNumber, formatTime } from "../../player/paint/numbers.ts";
import { download } from "../export/files.ts";
import { baseAddress } from "../state/address.ts";
import { playback, viewport } from "../state/session.ts";
import { overrides, problems, text, title } from "../state/document.ts";
import { Button, CopyButton, Problem, Segments, Toggle } from "../widgets/basics.tsx";
import { Dialog } from "../widgets/overlays.tsx";

const WAYS = { link: "Link", element: "Element", iframe: "Iframe", page: "HTML file" };
const MAKERS = { link: encodeLink, element: elementSnippet, iframe: iframeSnippet };
const ABOUT = {
  link: "The link holds the whole scenario, and replays exactly. No server sees it.",
  element: "Paste this into any page. Many figures on one page need the script only once.",
  iframe: "For sites that allow a frame but no script.",
  page: "One file with the scenario and the engine in it. It works offline, and asks for nothing.",
};

/** What the sender sees. The time of a paused run is exact. */
function presentState() {
  const { playing, time, ensemble } = playback;
  const shown = formatTime(time, (ensemble?.timing.speed ?? 1) / 10);
  return { time: playing ? Number(shown) : time, paused: !playing, view: viewport.viewState };
}

export function Share() {
  const [way, setWay] = useState<keyof typeof WAYS>("link");
  const [{ time, paused, view }] = useState(presentState);
  const [withTime, setWithTime] = useState(paused);
  const [failure, setFailure] = useState("");
  const options = {
    ...overrides.value,
    base: baseAddress(),
    title: title.value,
    view,
    ...(withTime && { time, paused }),
  };
  const made = useMemo(() => (way === "page" ? "" : MAKERS[way](text.value, options)), [way, withTime]);
  const savePage = async () => {
    const response = await fetch("pendula.js").catch(() => undefined);
    if (response?.ok) download(standalonePage(text.value, await response.text(), options), ".html");
    else setFailure("The engine's script could not be fetched from this site.");
  };
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return (
    <Dialog title="Share">
      <Segments label="Way to share" options={WAYS} value={way} set={setWay} />
      <p class="hint">
        {ABOUT[way]}{" "}
        {isLocal &&
          way !== "page" &&
          "This address works only on your computer; for others, put dist/ on a static host."}{" "}
        {playback.ensemble?.pulled && "Your pulls are left out."}
      </p>
      {way !== "page" && (
        <textarea
          class="code"
          readOnly
          rows={7}
          aria-label="Text to copy"
          value={made}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      <Problem text={failure || (problems.value.length > 0 ? "The text has a mistake, and is shared as it is." : "")} />
      {(way === "link" || way === "iframe") && <Problem text={lengthWarning(made)} />}
      <div class="dialog-foot">
        {time > 0 || paused ? (
          <Toggle
            label={paused ? `Paused at ${formatNumber(time, 6)} s` : `Start at ${time} s`}
            on={withTime}
            set={setWithTime}
          />
        ) : (
          <span />
        )}
        {way === "page" ? (
          <Button label="Download" icon={Download} look="primary" onClick={savePage} />
        ) : (
          <CopyButton label="Copy" look="primary" text={() => made} />
        )}
      </div>
    </Dialog>
  );
}
