import { defineElement } from "../src/embed/element";
import { serveFrames } from "../src/embed/frames";

defineElement(() => import("../src/embed/mount"));
serveFrames();
