// Tables, profiles, decks and sides as grids. Each cell that can be changed is a name for --set.
import { useSignal } from "@preact/signals";
import type { TargetedKeyboardEvent } from "preact";

import type { Session } from "../session";
import type { Grid, Name } from "../work/outline";
import { changesOf } from "../work/work";
import { TextBox } from "./controls";
import { setName } from "./numbers_pane";

const MOST_CELLS_OPEN = 400;

// Up, down and Enter move as in a spreadsheet.
function moveInColumn(event: TargetedKeyboardEvent<HTMLTableElement>) {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  const cell = (event.target as HTMLElement).closest("td");
  const row = cell?.closest("tr");
  if (!step || !cell || !row) return;
  event.preventDefault();
  const next = event.currentTarget.rows[row.rowIndex + step]?.cells[cell.cellIndex]?.querySelector("input");
  next?.focus();
  next?.select();
}

function Cell({ session, name, value }: { session: Session; name: Name; value: string }) {
  const isChanged = value !== name.value;
  const labels = name.labels.length > 0 ? ` It may be: ${name.labels.join(", ")}.` : "";
  return (
    <TextBox
      aria-label={name.name}
      title={`${name.name}${isChanged ? `, which was ${name.value}` : ""}.${labels}`}
      class={isChanged ? "changed" : ""}
      style={{ "--letters": value.length }}
      value={value}
      onCommit={(typed) => setName(session, name, typed)}
    />
  );
}

function GridBox({ session, grid, names }: { session: Session; grid: Grid; names: Map<string, Name> }) {
  const isOpen = useSignal(grid.rows.length * grid.columns.length <= MOST_CELLS_OPEN);
  const { settings } = changesOf(session.work);
  const cellOf = (cell: Grid["rows"][0]["cells"][0]) => {
    const name = names.get(cell.name ?? "");
    return name ? (
      <Cell session={session} name={name} value={settings.get(name.name) ?? name.value} />
    ) : (
      <span>{cell.text}</span>
    );
  };
  return (
    <details class="grid" open={isOpen.value} onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}>
      <summary>
        {grid.name} <small>{grid.kind}</small>
      </summary>
      {grid.about && <p class="caption">{grid.about}</p>}
      <div class="wide">
        {isOpen.value && (
          <table onKeyDown={moveInColumn}>
            <thead>
              <tr>
                <td />
                {grid.columns.map((heading) => (
                  <th scope="col">{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {grid.rows.map((row) => (
                <tr key={row.name}>
                  <th scope="row">{row.name}</th>
                  {row.cells.map((cell) => (
                    <td>{cellOf(cell)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </details>
  );
}

export function TablesPane({ session }: { session: Session }) {
  const outline = session.outline.value;
  const names = new Map(outline?.names.map((name) => [name.name, name]));
  return (
    <div class="scrolling">
      <p class="caption">
        {outline?.grids.length === 0
          ? "This game has no tables or profiles."
          : "A band is set by its top, and the next starts one above. Empty a cell to put it back. To add a row, use the Text tab."}
      </p>
      {outline?.grids.map((grid) => (
        <GridBox key={`${grid.kind} ${grid.name}`} session={session} grid={grid} names={names} />
      ))}
    </div>
  );
}
