import { useState } from "react";
import firmwareFiles from "virtual:firmware";
import { type BoardName, boardNames, boards, flashCommand } from "@leafsign/lab";
import { Segments } from "../ui/Segments";

const names = boardNames.map((name): [BoardName, string] => [name, boards[name].title]);

const wires = [
  ["PA2 (TX)", "RX"],
  ["PA3 (RX)", "TX"],
  ["GND", "GND"],
];

export function WiringHelp() {
  const [name, setName] = useState(boardNames[0]);
  const { link, takesAdapter } = boards[name];
  const file = `${name}.bin`;
  const included = firmwareFiles.includes(file);
  return (
    <details className="card">
      <summary>Firmware and wiring</summary>
      <div className="stack">
        <Segments label="Your board" value={name} options={names} onChange={setName} />
        <div className="steps">
          <section>
            <h2>1. Get the firmware</h2>
            {included ? (
              <>
                <a className="button" href={`firmware/${file}`} download>
                  Download {file}
                </a>
                <p className="hint">
                  It links libopencm3, under the LGPL: see the{" "}
                  <a href="firmware/NOTICE" download="NOTICE.txt">
                    notice
                  </a>
                  .
                </p>
              </>
            ) : (
              <p>
                This copy of the dashboard has no images. In a clone of leafsign,{" "}
                <code>make firmware</code> builds them.
              </p>
            )}
          </section>
          <section>
            <h2>2. Flash it</h2>
            <pre className="snippet wrapped">
              {flashCommand(name, included ? file : `build/firmware/${file}`)}
            </pre>
            <p className="hint">It has been tested in emulation only, never on a physical board.</p>
          </section>
          <section>
            <h2>3. Connect</h2>
            <p>{link}</p>
            {takesAdapter && (
              <ul className="wires" aria-label="Wires to a 3.3 V adapter">
                {wires.map(([pin, adapter]) => (
                  <li key={pin}>
                    <code>{pin}</code>
                    <span />
                    <code>adapter {adapter}</code>
                  </li>
                ))}
              </ul>
            )}
            <p className="hint">The line is 3.3 V, 115200 baud, 8N1.</p>
          </section>
        </div>
      </div>
    </details>
  );
}
