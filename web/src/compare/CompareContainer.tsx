import type { ComponentProps } from "react";
import { FailureNotice } from "../ui/FailureNotice";
import { useLoaded } from "../ui/useLoaded";
import type { CompareView } from "./CompareView";

/** Like its tables, the view stays out of the first load. */
const loadView = () => import("./CompareView");

export function CompareContainer(props: ComponentProps<typeof CompareView>) {
  const { value: view, failure } = useLoaded(loadView);
  if (failure) return <FailureNotice cause={failure} />;
  return view && <view.CompareView {...props} />;
}
