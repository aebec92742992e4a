import { type BoardInfo, frequency } from "@leafsign/lab";
import { formatCount } from "../../ui/format";
import { Notice } from "../../ui/Notice";

export function BoardFacts({ info }: { info: BoardInfo }) {
  return (
    <>
      <dl className="facts">
        <dt>Board</dt>
        <dd>{info.board}</dd>
        <dt>Chip</dt>
        <dd>{info.chip}</dd>
        <dt>Clock</dt>
        <dd>
          {frequency.show(info.clockHz)}, {info.waitStates} wait states
        </dd>
        <dt>Free RAM</dt>
        <dd>{formatCount(info.freeBytes)} B</dd>
        <dt>Firmware</dt>
        <dd>{info.commit}</dd>
        <dt>Compiler</dt>
        <dd title={info.flags}>{info.compiler}</dd>
      </dl>
      {!info.onCrystal && (
        <Notice tone="warning">
          The crystal did not start, so the board runs on its internal oscillator. Cycle counts
          still hold, but times are less exact.
        </Notice>
      )}
      {!info.countsCycles && (
        <Notice tone="warning">This board has no cycle counter, so it cannot benchmark.</Notice>
      )}
    </>
  );
}
