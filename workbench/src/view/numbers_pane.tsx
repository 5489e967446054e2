// Variants as tick boxes, and parameters and strengths as sliders.
import { useSignal } from "@preact/signals";

import type { Session } from "../session";
import type { Name } from "../work/outline";
import { changesOf, stemOf, withOverlay, withSetting } from "../work/work";
import { TextBox } from "./controls";

// Its own limits if those are near; otherwise as far again beyond its usual range.
function sliderEnds({ min, max, range, number }: Name, value: number): [number, number] {
  const [low, high] = range ?? [number ?? 0, number ?? 0];
  const reach = min !== null && max !== null && max - min <= 100 ? 100 : Math.max(1, high - low);
  return [
    Math.min(value, Math.max(min ?? -Infinity, low - reach)),
    Math.max(value, Math.min(max ?? Infinity, high + reach)),
  ];
}

export function setName(session: Session, { name, value: own }: Name, value: string) {
  session.history.change((work) => withSetting(work, name, value === own || value === "" ? undefined : value), name);
}

function Slider({ session, name, value }: { session: Session; name: Name; value: string }) {
  const dragged = useSignal<string | undefined>(undefined);
  const [min, max] = sliderEnds(name, Number.isFinite(Number(value)) ? Number(value) : (name.number ?? 0));
  const isChanged = value !== name.value;
  return (
    <div class={isChanged ? "slider changed" : "slider"}>
      <span class="name">
        {name.name} {name.basis === "assumed" && !isChanged && <small class="basis">assumed</small>}
      </span>
      {isChanged && (
        <button
          class="quiet"
          aria-label={`Put ${name.name} back to ${name.value}`}
          onClick={() => setName(session, name, "")}
        >
          was {name.value}
        </button>
      )}
      <input
        type="range"
        aria-label={name.name}
        min={min}
        max={max}
        value={dragged.value ?? value}
        onInput={({ currentTarget }) => (dragged.value = currentTarget.value)}
        onChange={({ currentTarget }) => {
          setName(session, name, currentTarget.value);
          dragged.value = undefined;
        }}
        onBlur={() => (dragged.value = undefined)}
      />
      <TextBox
        class="short"
        aria-label={`Value of ${name.name}`}
        value={dragged.value ?? value}
        onCommit={(typed) => setName(session, name, typed)}
      />
      {name.kind === "parameter" && name.about && <span class="caption">{name.about}</span>}
    </div>
  );
}

function Variants({ session }: { session: Session }) {
  const { work } = session;
  const ticked = changesOf(work).overlays;
  const abouts = new Map(session.outline.value?.variants.map(({ file, about }) => [file, about]));
  const own = [...work.roles].flatMap(([path, role]) => (role === "overlay" ? [path] : []));
  const paths = [...new Set([...own, ...abouts.keys(), ...ticked])];
  if (paths.length === 0) return null;
  return (
    <fieldset class="variants">
      <legend>Variants</legend>
      {paths.map((path) => (
        <label key={path} class="tick" title={abouts.get(path)}>
          <input
            type="checkbox"
            checked={ticked.includes(path)}
            onChange={({ currentTarget }) =>
              session.history.change((old) => withOverlay(old, path, currentTarget.checked))
            }
          />
          {stemOf(path)}
        </label>
      ))}
      {ticked.map((path) => abouts.get(path) && <p class="caption">{`${stemOf(path)}: ${abouts.get(path) ?? ""}`}</p>)}
    </fieldset>
  );
}

export function NumbersPane({ session }: { session: Session }) {
  const outline = session.outline.value;
  const { settings } = changesOf(session.work);
  const sliders = (legend: string, kind: string) => {
    const names = outline?.names.filter((name) => name.kind === kind && name.min !== (name.max ?? NaN)) ?? [];
    return (
      names.length > 0 && (
        <fieldset>
          <legend>{legend}</legend>
          {names.map((name) => (
            <Slider key={name.name} session={session} name={name} value={settings.get(name.name) ?? name.value} />
          ))}
        </fieldset>
      )
    );
  };
  return (
    <div class="scrolling">
      {outline?.about && <p class="caption">{outline.about}</p>}
      <Variants session={session} />
      {sliders("Figures fielded", "strength")}
      {sliders("Parameters", "parameter")}
    </div>
  );
}
