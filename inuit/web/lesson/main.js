// Starts a saved lesson from the data inside its own file.

import { byId } from "../shared/dom.js";
import { Stepper } from "./stepper.js";
import { StepperView } from "./view.js";

const view = new StepperView(new Stepper(JSON.parse(byId("lesson").textContent ?? "")));
addEventListener("hashchange", () => view.act(() => view.readAddress()));
view.readAddress();
view.draw();
